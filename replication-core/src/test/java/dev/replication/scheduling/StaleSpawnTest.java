package dev.replication.scheduling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Actor;
import dev.replication.ActorComponent;
import dev.replication.NetDormancy;
import dev.replication.NetTypes;
import dev.replication.RepCondition;
import dev.replication.Replicated;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** A hook that runs late in a flush hides a component of an actor whose spawn has not gone out. */
class StaleSpawnTest {
  static class Hand extends ActorComponent {
    @Replicated int card;
  }

  static class Player extends Actor {
    final Hand hand = addComponent(new Hand());
  }

  /** Runs a hook when it is compared. */
  static class Bell extends Actor {
    Runnable hook = () -> {};

    @Override
    protected void preReplication() {
      hook.run();
    }
  }

  @Test
  void aConditionSetInTheLastRoundHolds() {
    assertThat(cardSeenAfter(hand -> hand.setNetCondition(RepCondition.OWNER_ONLY))).isZero();
  }

  @Test
  void aGroupSetInTheLastRoundHolds() {
    assertThat(cardSeenAfter(hand -> hand.setNetGroup("dealer"))).isZero();
  }

  private static int cardSeenAfter(Consumer<Hand> hide) {
    try (TestWorld world =
        TestWorld.builder(NetTypes.of(Player.class, Hand.class, Bell.class)).build()) {
      world.join().connection().joinGroup("dealer"); // Is served first, and may see a group's card.
      TestClient client = world.join();
      Player player = new Player();
      player.hand.card = 7;
      player.setNetHidden(true);
      world.server().spawn(player);

      // Each hook wakes an actor that was spawned earlier, which takes another round.
      Bell[] chain = new Bell[5];
      for (int i = 0; i < chain.length; i++) {
        chain[i] = new Bell();
        chain[i].setDormancy(NetDormancy.DORMANT_ALL);
        world.server().spawn(chain[i]);
      }
      world.settle();

      for (int i = 1; i < chain.length; i++) {
        chain[i].hook = chain[i - 1]::forceNetUpdate;
      }
      chain[0].hook = () -> hide.accept(player.hand);
      chain[4].forceNetUpdate();
      player.setNetHidden(false);
      world.tick();
      assertThat(player.hand.netGroup() != null || player.hand.netCondition() != RepCondition.NONE)
          .as("hidden within the first flush")
          .isTrue();
      world.settle();

      return client.replicaOf(player).hand.card;
    }
  }
}
