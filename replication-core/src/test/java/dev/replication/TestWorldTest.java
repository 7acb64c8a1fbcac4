package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TestWorldTest extends Scenario {
  static class Purse extends ActorComponent {
    @Replicated int coins;
  }

  static class Chest extends Actor {
    @RepNotify int gold;
    @Replicated final List<String> loot = new ArrayList<>();
    @Replicated final Map<Integer, int[]> slots = new HashMap<>();
    final Purse purse = addComponent(new Purse());

    void onRepGold() {
      if (gold < 0) {
        throw new IllegalStateException("in debt");
      }
    }
  }

  static final NetTypes TYPES = NetTypes.of(Chest.class, Purse.class);

  @Test
  void convergenceCheckNamesEachActorAndFieldThatDiffers() {
    start(TYPES, LinkConditions.PERFECT);
    Chest chest = spawnSettled(new Chest());
    chest.gold = 5;
    chest.purse.coins = 1;
    chest.setLocation(1, 0, 0);
    alice.replicaOf(chest).loot.add("forged");

    assertThatThrownBy(world::assertConverged)
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll(
            "Chest#" + chest.netGuid(), "gold", "coins", "location", "loot", "seed " + Worlds.SEED);
  }

  @Test
  void convergenceCheckNoticesMissingAndLeftOverActors() {
    start(TYPES, LinkConditions.PERFECT);
    Chest gone = spawnSettled(new Chest());
    world.setConditions(LinkConditions.PERFECT.withLoss(1));
    gone.destroy();
    Chest missing = server.spawn(new Chest());
    world.tick();

    assertThatThrownBy(world::assertConverged)
        .hasMessageContainingAll("Chest#" + gone.netGuid(), "Chest#" + missing.netGuid());
  }

  @Test
  void convergenceCheckNoticesARelevantActorThatTheServerHasNotOpened() {
    start(TYPES, LinkConditions.PERFECT);
    Chest chest = new Chest();
    chest.setNetHidden(true);
    spawnSettled(chest);

    chest.setNetHidden(false);

    assertThat(server.explain(chest, alice.connection()).isHeld()).isFalse();
    assertThatThrownBy(world::assertConverged)
        .hasMessageContaining("Chest#" + chest.netGuid() + " is missing on the client");
  }

  @Test
  void convergenceCheckComparesADormantActorsMovementButNotItsUnflushedWrites() {
    start(TYPES, LinkConditions.PERFECT);
    Chest chest = new Chest();
    chest.setDormancy(NetDormancy.DORMANT_ALL);
    spawnSettled(chest);

    chest.gold = 5;
    alice.replicaOf(chest).setVelocity(new Vec3(1, 0, 0));

    assertThatThrownBy(world::assertConverged)
        .hasMessageContaining("velocity")
        .hasMessageNotContaining("gold");
  }

  @Test
  void convergenceCheckIgnoresTheOrderOfAHashMapButNotItsValues() {
    start(TYPES, LinkConditions.PERFECT);
    Chest chest = new Chest();
    for (int slot = 0; slot < 100; slot++) {
      chest.slots.put(slot, new int[] {slot});
    }
    chest.slots.keySet().retainAll(List.of(1, 16));
    Chest replica = alice.replicaOf(spawnSettled(chest));
    assertThat(replica.slots.keySet()).containsExactly(16, 1);

    replica.slots.get(16)[0] = 0;

    assertThatThrownBy(world::assertConverged).hasMessageContaining("slots");
  }

  @Test
  void exceptionInACallbackFailsTheTick() {
    start(TYPES, LinkConditions.PERFECT);
    server.spawn(new Chest()).gold = -1;

    assertThatThrownBy(world::settle)
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("onRepGold", "in debt");
  }

  @Test
  void missingReplicaIsExplained() {
    start(TYPES, LinkConditions.PERFECT);
    Chest chest = server.spawn(new Chest());
    chest.setNetHidden(true);
    converge();

    assertThatThrownBy(() -> alice.replicaOf(chest)).hasMessageContainingAll("Chest#", "hidden");
  }

  @Test
  void sameSeedGivesTheSameTraffic() {
    assertThat(traffic(7)).isEqualTo(traffic(7)).isNotEqualTo(traffic(8));
  }

  private static List<Long> traffic(long seed) {
    try (TestWorld seeded = Worlds.builder(TYPES, Worlds.LOSSY).seed(seed).build()) {
      TestClient client = seeded.join();
      List<Long> bytes = new ArrayList<>();
      for (int tick = 0; tick < 100; tick++) {
        seeded.server().spawn(new Chest()).gold = tick;
        seeded.tick();
        bytes.add(client.link().bytesToClient());
      }
      return bytes;
    }
  }
}
