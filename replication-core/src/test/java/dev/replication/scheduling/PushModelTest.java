package dev.replication.scheduling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.NetDormancy;
import dev.replication.scheduling.Scene.PushProp;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PushModelTest {
  private final Scene scene = new Scene();
  private final Scene.Player alice = scene.join();

  @AfterEach
  void close() {
    scene.close();
  }

  @Test
  void pushActorIsNotVisitedUntilItIsMarked() {
    PushProp prop = scene.spawnAt(new PushProp(), 0, 0);
    scene.tick(1);
    scene.run(3);
    assertThat(prop.compares).isOne();

    prop.charge = 7;
    prop.markDirty();
    scene.tick(1);
    assertThat(alice.replicaOf(prop).charge).isEqualTo(7);
  }

  @Test
  void forgottenMarkIsFoundSentAndReportedOnce() {
    List<PushProp> props =
        IntStream.range(0, 2_000).mapToObj(i -> scene.spawnAt(new PushProp(), i, 0)).toList();
    scene.run(2);

    props.forEach(prop -> prop.charge = 7);
    scene.tick(1);
    assertThat(props).filteredOn(prop -> prop.compares > 1).hasSizeLessThan(100);
    scene.run(3);

    assertThat(props).allMatch(prop -> alice.replicaOf(prop).charge == 7);
    assertThat(scene.takeErrors())
        .singleElement()
        .asString()
        .contains("PushProp.charge", "markDirty");
  }

  @Test
  void unmarkedWriteToADormantActorWaitsForItsFlush() {
    PushProp prop = scene.spawnAt(new PushProp(), 0, 0);
    prop.setDormancy(NetDormancy.DORMANT_ALL);
    scene.tick(1);

    prop.charge = 7;
    scene.run(3);

    assertThat(alice.replicaOf(prop).charge).isZero();
  }

  @Test
  void markingInEveryTickRespectsTheFrequencyAndTheLastValueArrives() {
    PushProp prop = scene.spawnAt(new PushProp(), 0, 0);
    prop.setNetUpdateFrequency(5);
    for (int tick = 1; tick <= 100; tick++) {
      prop.charge = tick;
      prop.markDirty();
      scene.tick(1);
    }
    scene.run(0.2);

    assertThat(prop.compares).isBetween(10, 12);
    assertThat(alice.replicaOf(prop).charge).isEqualTo(100);
  }

  @Test
  void debugCheckNamesTheFieldThatWasWrittenWithoutAMark() {
    try (Scene checked = new Scene(server -> server.checkPushFields(true))) {
      PushProp prop = checked.spawnAt(new PushProp(), 0, 0);
      prop.setNetUpdateFrequency(2);
      checked.tick(1);
      prop.charge = 1;
      prop.markDirty();
      checked.run(1);
      assertThat(checked.takeErrors()).isEmpty();

      prop.charge = 2;
      checked.tick(1);
      assertThat(checked.takeErrors())
          .singleElement()
          .asString()
          .contains("PushProp.charge", "markDirty");
    }
  }
}
