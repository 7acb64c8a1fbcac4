package dev.replication.examples.soak;

import dev.replication.Actor;
import dev.replication.NetConnection;
import dev.replication.NetDormancy;
import dev.replication.NetObject;
import dev.replication.RepCondition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The actions that change who gets a thing, and when. */
final class Settings {
  private static final List<String> GROUPS = List.of("red", "blue");
  private static final List<RepCondition> CONDITIONS =
      List.of(
          RepCondition.NONE,
          RepCondition.NEVER,
          RepCondition.OWNER_ONLY,
          RepCondition.SKIP_OWNER,
          RepCondition.SIMULATED_ONLY,
          RepCondition.AUTONOMOUS_ONLY);
  private static final List<NetDormancy> DORMANCIES =
      List.of(NetDormancy.AWAKE, NetDormancy.DORMANT_ALL, NetDormancy.DORMANT_PARTIAL);
  private static final double[] FREQUENCIES = {Double.POSITIVE_INFINITY, 1, 3, 10};
  private static final int[] BUDGETS = {100_000, 3_000, 6_000, 20_000};

  private Settings() {}

  static void setOwner(Thing thing, @Nullable Actor owner) {
    for (Actor above = owner; above != null; above = above.owner()) {
      if (above == thing) {
        return;
      }
    }
    if (thing.controller() == null) {
      thing.setOwner(owner);
    }
  }

  static void attach(Thing thing, @Nullable Thing parent) {
    for (Actor above = parent; above != null; above = above.attachParent()) {
      if (above == thing) {
        return;
      }
    }
    thing.setAttachParent(parent);
  }

  static void setMovementCondition(Thing thing, int choice) {
    if (thing instanceof Runner) {
      // Its player gets the movement with the outcome of its inputs, and everyone else as usual.
      thing.setMovementCondition(choice % 2 == 0 ? RepCondition.SIMULATED_ONLY : RepCondition.NONE);
    } else {
      thing.setReplicatesMovement(choice % 7 != 6);
      thing.setMovementCondition(CONDITIONS.get(choice % CONDITIONS.size()));
    }
  }

  static void setCondition(Thing thing, int choice) {
    RepCondition condition = CONDITIONS.get(choice / 2 % CONDITIONS.size());
    if (choice % 2 == 0) {
      thing.setNetCondition("rumour", condition);
    } else {
      thing.vault.setNetCondition(condition);
    }
  }

  static void setGroup(Thing thing, int other, int choice) {
    NetObject limited = choice % 2 == 0 ? thing : thing.vault;
    limited.setNetGroup(other % 4 < GROUPS.size() ? GROUPS.get(other % 4) : null);
  }

  static void toggleGroup(Seat seat, Player player, int choice) {
    String group = GROUPS.get(choice % GROUPS.size());
    NetConnection connection = player.owningConnection().orElseThrow();
    if (seat.groups.add(group)) {
      connection.joinGroup(group);
    } else {
      seat.groups.remove(group);
      connection.leaveGroup(group);
    }
  }

  static void hide(Thing thing, int choice) {
    thing.setNetHidden(choice % 6 == 0);
    thing.setOnlyRelevantToOwner(choice % 6 == 1);
    thing.setAlwaysRelevant(choice % 6 == 2);
    thing.setUsesOwnerRelevancy(choice / 6 % 3 == 0);
  }

  static void setDormancy(Thing thing, int other, int choice) {
    thing.asleepFor = other;
    thing.setDormancy(DORMANCIES.get(choice % DORMANCIES.size()));
  }

  static void setFrequency(Thing thing, int choice) {
    if (choice % 5 == 4) {
      thing.forceNetUpdate();
    } else {
      thing.setNetUpdateFrequency(FREQUENCIES[choice % 5]);
    }
  }

  static void setBudget(Player player, int choice) {
    player.owningConnection().orElseThrow().setMaxBytesPerSecond(BUDGETS[choice % BUDGETS.length]);
  }
}
