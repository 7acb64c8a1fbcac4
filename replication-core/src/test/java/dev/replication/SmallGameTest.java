package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SmallGameTest {
  record Item(String name, int count) {}

  static class Soldier extends Pawn {
    @Replicated(condition = RepCondition.INITIAL_ONLY)
    String name;

    @Replicated @RepNotify int health = 100;

    @Replicated(condition = RepCondition.OWNER_ONLY)
    int ammo = 30;

    @Replicated final List<Item> bag = new ArrayList<>();
    int damageSeen;
    int flashes;

    void onRepHealth(int old) {
      damageSeen += old - health;
    }

    void pullTrigger(Soldier target) {
      rpc(this::shoot, target);
    }

    @ServerRpc
    void shoot(Soldier target) {
      ammo--;
      target.health -= 1;
      bag.add(new Item("casing", ammo));
      rpc(this::muzzleFlash);
    }

    @MulticastRpc
    void muzzleFlash() {
      flashes++;
    }
  }

  static final GameMode EVERYONE_GETS_A_SOLDIER =
      new GameMode() {
        @Override
        public void postLogin(PlayerController player) {
          Soldier soldier = player.netDriver().spawn(new Soldier());
          soldier.name = "soldier " + player.netGuid();
          player.possess(soldier);
        }
      };

  @ParameterizedTest
  @MethodSource(Worlds.LINKS)
  void playersMoveAndShootAndEachSeesOnlyItsOwnAmmunition(LinkConditions link) {
    try (TestWorld world =
        Worlds.builder(NetTypes.of(Soldier.class), link)
            .server(server -> server.gameMode(EVERYONE_GETS_A_SOLDIER))
            .build()) {
      TestClient alice = world.join();
      TestClient bob = world.join();
      world.settle();
      Soldier shooter = (Soldier) alice.controllerOnServer().pawn();
      Soldier target = (Soldier) bob.controllerOnServer().pawn();

      for (int tick = 0; tick < 200; tick++) {
        shooter.setLocation(tick * 3.5, 100 * Math.sin(tick / 20.0), 0);
        if (tick % 10 == 0) {
          alice.replicaOf(shooter).pullTrigger(alice.replicaOf(target));
        }
        world.tick();
      }
      world.settle();

      world.assertConverged();
      assertThat(alice.replicaOf(shooter).ammo).isEqualTo(10);
      assertThat(bob.replicaOf(shooter).ammo).isEqualTo(30);
      assertThat(bob.replicaOf(shooter).name).isEqualTo(shooter.name);
      assertThat(bob.replicaOf(shooter).bag).hasSize(20);
      assertThat(bob.replicaOf(shooter).flashes).isEqualTo(20);
      assertThat(bob.replicaOf(target).damageSeen).isEqualTo(20);

      alice.client().close();
      world.runUntil(() -> bob.client().actors(Soldier.class).size() == 1);
    }
  }
}
