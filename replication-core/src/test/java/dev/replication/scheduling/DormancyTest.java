package dev.replication.scheduling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.EndPlayReason;
import dev.replication.NetDormancy;
import dev.replication.scheduling.Scene.Prop;
import dev.replication.testing.LinkConditions;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DormancyTest {
  private final Scene scene = new Scene();
  private final Scene.Player alice = scene.join();

  @AfterEach
  void close() {
    scene.close();
  }

  @Test
  void dormantActorIsNotComparedAndNewcomersGetItAsLastFlushed() {
    Prop prop = scene.spawnAt(new Prop(), 0, 0);
    prop.setDormancy(NetDormancy.DORMANT_ALL);
    prop.value = 1;
    scene.tick(1);

    prop.value = 2;
    Scene.Player bob = scene.join();
    scene.run(1);

    assertThat(prop.compares).isOne();
    assertThat(alice.replicaOf(prop).value).isOne();
    assertThat(bob.replicaOf(prop).value).isOne();
  }

  @Test
  void everyKindOfFlushSendsWhatWasWrittenBeforeIt() {
    List<Consumer<Prop>> flushes =
        List.of(
            Prop::flushDormancy,
            Prop::forceNetUpdate,
            Prop::markDirty,
            prop -> prop.rpc(prop::alarm),
            prop -> prop.setLocation(1, 2, 3),
            prop -> prop.setDormancy(NetDormancy.AWAKE));
    for (Consumer<Prop> flush : flushes) {
      Prop prop = spawn(NetDormancy.DORMANT_ALL);
      prop.value = 7;
      scene.tick(3);
      assertThat(alice.replicaOf(prop).value).isZero();

      flush.accept(prop);
      scene.tick(1);
      assertThat(alice.replicaOf(prop).value).as("flush %d", flushes.indexOf(flush)).isEqualTo(7);
    }
  }

  @Test
  void lastWriteBeforeSleepSurvivesAnOutage() {
    Prop prop = spawn(NetDormancy.AWAKE);
    alice.link().setConditions(LinkConditions.PERFECT.withLoss(1));
    prop.value = 7;
    prop.setDormancy(NetDormancy.DORMANT_ALL);
    scene.run(1);

    alice.link().setConditions(LinkConditions.PERFECT);
    scene.run(3);

    assertThat(alice.replicaOf(prop).value).isEqualTo(7);
  }

  @Test
  void dormantActorsStillObeyRelevancyAndDestruction() {
    Prop left = spawn(NetDormancy.DORMANT_ALL);
    Prop destroyed = spawn(NetDormancy.DORMANT_ALL);
    Prop replica = alice.replicaOf(destroyed);

    destroyed.destroy();
    alice.pawn().setLocation(50_000, 0, 0);
    scene.run(1.1);
    assertThat(replica.ended).isEqualTo(EndPlayReason.DESTROYED);
    assertThat(alice.has(left)).isFalse();

    alice.pawn().setLocation(0, 0, 0);
    scene.tick(5);
    assertThat(alice.has(left)).isTrue();
  }

  @Test
  void partlyDormantActorUpdatesOnlyWhereAwakeAndCatchesUpOnWaking() {
    Scene.Player bob = scene.join();
    Prop prop = spawn(NetDormancy.DORMANT_PARTIAL);
    prop.dormantFor = viewer -> viewer.controller() == bob.controller();

    prop.value = 7;
    scene.tick(5);
    assertThat(alice.replicaOf(prop).value).isEqualTo(7);
    assertThat(bob.replicaOf(prop).value).isZero();

    prop.dormantFor = viewer -> false;
    scene.tick(1);
    assertThat(bob.replicaOf(prop).value).isEqualTo(7);
  }

  @Test
  void flushingAPartlyDormantActorReachesThoseWhoSleptThroughAChange() {
    Scene.Player bob = scene.join();
    Prop prop = spawn(NetDormancy.DORMANT_PARTIAL);
    prop.dormantFor = viewer -> viewer.controller() == bob.controller();
    prop.value = 7;
    scene.tick(5);

    prop.flushDormancy();
    scene.tick(1);

    assertThat(bob.replicaOf(prop).value).isEqualTo(7);
  }

  @Test
  void actorThatIsDormantForEveryHolderIsNotCompared() {
    Prop prop = spawn(NetDormancy.DORMANT_PARTIAL);
    prop.dormantFor = viewer -> true;
    scene.run(1);

    assertThat(prop.compares).isOne();
  }

  @Test
  void levelActorOfInitialDormancySendsNothingUntilFlushed() {
    Prop door = new Prop();
    door.setDormancy(NetDormancy.INITIAL);
    Prop clientsDoor = new Prop();
    scene.server.loadLevel("keep", Map.of("door", door));
    alice.client().loadLevel("keep", Map.of("door", clientsDoor));
    door.value = 7;
    scene.run(1);
    assertThat(clientsDoor.value).isZero();

    door.flushDormancy();
    scene.tick(2);
    assertThat(clientsDoor.value).isEqualTo(7);
  }

  @Test
  void actorThatNeverSleepsIgnoresTheRequest() {
    Prop prop = spawn(NetDormancy.NEVER);
    prop.setDormancy(NetDormancy.DORMANT_ALL);
    scene.tick(2);

    prop.value = 7;
    scene.tick(1);

    assertThat(alice.replicaOf(prop).value).isEqualTo(7);
  }

  private Prop spawn(NetDormancy dormancy) {
    Prop prop = new Prop();
    prop.setDormancy(dormancy);
    scene.server.spawn(prop);
    scene.tick(1);
    return prop;
  }
}
