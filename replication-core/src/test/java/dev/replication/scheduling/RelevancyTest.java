package dev.replication.scheduling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.replication.EndPlayReason;
import dev.replication.Vec3;
import dev.replication.scheduling.Scene.Guarded;
import dev.replication.scheduling.Scene.Prop;
import dev.replication.scheduling.Scene.PushProp;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RelevancyTest {
  private final Scene scene = new Scene();
  private final Scene.Player alice = scene.join();

  @AfterEach
  void close() {
    scene.close();
  }

  @Test
  void cullDistanceIsInclusiveAndCountsHeight() {
    Prop onTheEdge = scene.spawnAt(new Prop(), 9_000, -12_000);
    Prop above = scene.server.spawn(new Prop());
    above.setLocation(9_000, -12_000, 1);
    scene.tick(1);

    assertThat(alice.has(onTheEdge)).isTrue();
    assertThat(alice.has(above)).isFalse();
  }

  @Test
  void restingActorStaysInViewAndGoesAfterTheViewerLeavesAStillRegion() {
    PushProp rock = scene.spawnAt(new PushProp(), 100, 0);
    scene.run(30);
    assertThat(alice.has(rock)).isTrue();

    alice.pawn().setLocation(40_000, 0, 0);
    scene.run(0.9);
    assertThat(alice.has(rock)).isTrue();
    scene.run(0.2);
    assertThat(alice.has(rock)).isFalse();
  }

  @Test
  void actorOutOfRangeKeepsUpdatingAndIsTheSameReplicaIfItReturnsInTime() {
    Prop prop = scene.spawnAt(new Prop(), 0, 0);
    scene.tick(1);
    Prop replica = alice.replicaOf(prop);

    prop.setLocation(15_001, 0, 0);
    prop.value = 7;
    scene.run(0.8);
    assertThat(replica.value).isEqualTo(7);

    prop.setLocation(15_000, 0, 0);
    scene.run(2);
    assertThat(alice.replicaOf(prop)).isSameAs(replica);
  }

  @Test
  void hidingTakesEffectAtOnceAndTheReturnBringsCurrentState() {
    Prop prop = scene.spawnAt(new Prop(), 0, 0);
    scene.tick(1);
    Prop replica = alice.replicaOf(prop);

    prop.value = 7;
    prop.setNetHidden(true);
    scene.tick(1);
    assertThat(replica.ended).isEqualTo(EndPlayReason.IRRELEVANT);
    assertThat(replica.value).isZero();

    prop.setNetHidden(false);
    scene.tick(5);
    assertThat(alice.replicaOf(prop).value).isEqualTo(7);
  }

  @Test
  void vetoCutsLingeringShort() {
    Guarded prop = scene.spawnAt(new Guarded(), 0, 0);
    scene.tick(1);
    prop.setLocation(20_000, 0, 0);
    scene.tick(5);
    assertThat(alice.has(prop)).isTrue();

    prop.visibleTo = viewer -> false;
    scene.tick(1);
    assertThat(alice.has(prop)).isFalse();
  }

  @Test
  void vetoThatThrowsHidesTheActorAndIsReported() {
    Guarded prop = scene.spawnAt(new Guarded(), 0, 0);
    prop.visibleTo =
        viewer -> {
          throw new IllegalStateException("no walls loaded");
        };
    scene.tick(1);

    assertThat(alice.has(prop)).isFalse();
    assertThat(scene.takeErrors()).singleElement().asString().contains("Guarded.isNetRelevantFor");
  }

  @Test
  void actorThatHidesItselfInPreReplicationIsNeverSent() {
    Prop prop = scene.spawnAt(new Prop(), 50_000, 0);
    prop.setNetUpdateFrequency(0.001);
    scene.tick(1);

    prop.beforeCompare = () -> prop.setNetHidden(true);
    alice.pawn().setLocation(50_000, 0, 0);
    scene.tick(1);

    assertThat(prop.isNetHidden()).isTrue();
    assertThat(alice.has(prop)).isFalse();
  }

  @Test
  void viewLocationThatIsNotFiniteIsReportedAndTheLastGoodOneKept() {
    Prop prop = scene.spawnAt(new Prop(), 90_000, 0);
    alice.controller().eye = new Vec3(90_000, 0, 0);
    scene.tick(1);

    alice.controller().eye = new Vec3(Double.NaN, 0, 0);
    scene.run(2);

    assertThat(alice.has(prop)).isTrue();
    assertThat(scene.takeErrors()).first().asString().contains("Camera.viewLocation");
  }

  @Test
  void longChainOfAttachmentsFollowsItsRootInOneTick() {
    Prop root = scene.spawnAt(new Prop(), 50_000, 0);
    Prop last = root;
    for (int i = 0; i < 50; i++) {
      Prop link = scene.spawnAt(new Prop(), -1e6, 0);
      link.setAttachParent(last);
      last = link;
    }
    scene.tick(1);
    assertThat(alice.has(last)).isFalse();

    root.setLocation(0, 0, 0);
    scene.tick(1);
    assertThat(alice.has(last)).isTrue();
  }

  @Test
  void splitScreenGetsWhatEitherViewerSees() {
    Prop nearFirst = scene.spawnAt(new Prop(), 0, 0);
    Prop nearSecond = scene.spawnAt(new Prop(), 90_000, 0);
    alice.client().addLocalPlayer(Map.of(), new byte[0]);
    scene.tick(10);
    alice.connection().controllers().get(1).viewTarget().setLocation(90_000, 0, 0);
    scene.run(2);
    assertThat(List.of(nearFirst, nearSecond)).allMatch(alice::has);

    alice.client().removeLocalPlayer(alice.client().controllers().get(1));
    scene.run(2);
    assertThat(List.of(nearFirst, nearSecond)).filteredOn(alice::has).containsExactly(nearFirst);
  }

  @Test
  void multicastThatIgnoresDistanceBringsAFarActorForTheTimeout() {
    Prop siren = scene.spawnAt(new Prop(), 90_000, 0);
    scene.tick(1);

    siren.rpc(siren::alarm);
    scene.tick(3);
    assertThat(alice.replicaOf(siren).alarms).isOne();

    scene.run(1);
    assertThat(alice.has(siren)).isFalse();
  }

  @Test
  void badLocationsDistancesAndFrequenciesAreRefusedAtTheCall() {
    Prop prop = scene.spawnAt(new Prop(), 0, 0);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> prop.setLocation(Double.NaN, 0, 0))
        .withMessageContaining("Prop.location");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> prop.setLocation(0, 0, Double.NEGATIVE_INFINITY));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> prop.setCullDistance(-1))
        .withMessageContaining("cullDistance");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> prop.setNetUpdateFrequency(0))
        .withMessageContaining("setDormancy");
  }
}
