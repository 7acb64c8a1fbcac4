package dev.replication.scheduling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.scheduling.Scene.Prop;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class UpdateFrequencyTest {
  private final Scene scene = new Scene();
  private final Scene.Player alice = scene.join();

  @AfterEach
  void close() {
    scene.close();
  }

  @Test
  void actorIsComparedOnceInEveryFlushByDefault() {
    Prop prop = scene.spawnAt(new Prop(), 0, 0);
    prop.beforeCompare = () -> prop.setLocation(prop.compares, 0, 0);
    scene.tick(20);

    assertThat(prop.compares).isEqualTo(20);
    assertThat(alice.replicaOf(prop).location().x()).isEqualTo(20);
  }

  @Test
  void frequencyThatDoesNotDivideTheTickRateIsKept() {
    Prop prop = spawnWithFrequency(7);
    scene.tick(1);

    assertThat(comparesIn(10, prop)).isBetween(69, 71);
  }

  @Test
  void actorsOfOneFrequencySpreadOverTheTicks() {
    List<Prop> props = IntStream.range(0, 500).mapToObj(i -> spawnWithFrequency(5)).toList();
    scene.tick(1);

    for (int tick = 0; tick < 30; tick++) {
      props.forEach(prop -> prop.compares = 0);
      scene.tick(1);
      assertThat(props.stream().mapToInt(prop -> prop.compares).sum()).isBetween(45, 55);
    }
  }

  @Test
  void forceNetUpdateMakesASlowActorDueNow() {
    Prop prop = spawnWithFrequency(0.001);
    scene.tick(1);
    prop.value = 7;
    scene.tick(10);
    assertThat(alice.replicaOf(prop).value).isZero();

    prop.forceNetUpdate();
    scene.tick(1);
    assertThat(alice.replicaOf(prop).value).isEqualTo(7);
  }

  @Test
  void raisingTheFrequencyDoesNotWaitOutTheOldPeriod() {
    Prop prop = spawnWithFrequency(0.001);
    scene.tick(1);

    prop.setNetUpdateFrequency(10);

    assertThat(comparesIn(1, prop)).isBetween(9, 11);
  }

  @Test
  void settingTheFrequencyInEveryTickChangesNothing() {
    Prop prop = spawnWithFrequency(5);
    for (int tick = 0; tick < 100; tick++) {
      prop.setNetUpdateFrequency(5);
      scene.tick(1);
    }

    assertThat(prop.compares).isBetween(10, 12);
  }

  @Test
  void unchangingActorSlowsToItsMinimumAndRecoversAtItsNextChange() {
    Prop prop = spawnWithFrequency(25);
    prop.setMinNetUpdateFrequency(2);
    assertThat(comparesIn(2, prop)).isBetween(49, 51);
    assertThat(comparesIn(5, prop)).isBetween(15, 40);
    scene.run(1);
    assertThat(comparesIn(5, prop)).isEqualTo(10);

    prop.value = 7;
    scene.run(0.5);
    assertThat(alice.replicaOf(prop).value).isEqualTo(7);
    assertThat(comparesIn(1, prop)).isBetween(24, 26);
  }

  @Test
  void slowedActorThatIsMovedIsSentAtOnce() {
    Prop prop = scene.spawnAt(new Prop(), 0, 0);
    prop.setMinNetUpdateFrequency(0.1);
    scene.run(10);

    prop.setLocation(5, 0, 0);
    scene.tick(1);

    assertThat(alice.replicaOf(prop).location().x()).isEqualTo(5);
  }

  @Test
  void newcomerGetsASlowActorAsItIsNow() {
    Prop prop = spawnWithFrequency(0.001);
    scene.tick(1);
    prop.value = 7;

    Scene.Player bob = scene.join();
    scene.tick(1);

    assertThat(bob.replicaOf(prop).value).isEqualTo(7);
  }

  @Test
  void actorsThatKeepFlushingEachOtherDoNotHangTheTick() {
    Prop first = scene.spawnAt(new Prop(), 0, 0);
    Prop second = scene.spawnAt(new Prop(), 0, 0);
    first.beforeCompare = second::forceNetUpdate;
    second.beforeCompare = first::forceNetUpdate;
    scene.tick(1);

    assertThat(first.compares).isBetween(1, 10);
    assertThat(alice.has(second)).isTrue();
  }

  private Prop spawnWithFrequency(double hertz) {
    Prop prop = new Prop();
    prop.setNetUpdateFrequency(hertz);
    return scene.server.spawn(prop);
  }

  private int comparesIn(double seconds, Prop prop) {
    prop.compares = 0;
    scene.run(seconds);
    return prop.compares;
  }
}
