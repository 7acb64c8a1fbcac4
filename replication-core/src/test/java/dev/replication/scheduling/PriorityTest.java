package dev.replication.scheduling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Rotator;
import dev.replication.scheduling.Scene.Prop;
import dev.replication.scheduling.Scene.Ranked;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PriorityTest {
  private final Scene scene = new Scene();
  private final Scene.Player alice = scene.join();

  @AfterEach
  void close() {
    scene.close();
  }

  @Test
  void factorFollowsViewAndDistance() {
    assertThat(factorAt(-500, 0)).isEqualTo(1);
    assertThat(factorAt(-501, 0)).isEqualTo(0.4);
    assertThat(factorAt(-2_001, 0)).isEqualTo(0.2);
    assertThat(factorAt(7_999, 0)).isEqualTo(2);
    assertThat(factorAt(8_000, 0)).isEqualTo(0.4);
    assertThat(factorAt(1_000, 1_000)).isEqualTo(2);
    assertThat(factorAt(1_000, 1_001)).isEqualTo(1);
    assertThat(factorAt(0, 3_163)).isEqualTo(0.4);
  }

  @Test
  void turningAroundSwapsWhatIsAheadAndBehind() {
    alice.pawn().setRotation(new Rotator(180, 0, 0));

    assertThat(factorAt(-5_000, 0)).isEqualTo(2);
    assertThat(factorAt(5_000, 0)).isEqualTo(0.2);
  }

  @Test
  void distancesScaleWithTheCullDistance() {
    Ranked mountain = scene.spawnAt(new Ranked(), 70_000, 0);
    mountain.setCullDistance(150_000);

    assertThat(defaultRankOf(mountain)).isEqualTo(2);
  }

  @Test
  void whatTheViewTargetInstigatedRanksHighestTimesItsOwnPriority() {
    Ranked rocket = scene.spawnAt(new Ranked(), -10_000, 0);
    rocket.setInstigator(alice.pawn());
    rocket.setNetPriority(2.5);

    assertThat(defaultRankOf(rocket)).isEqualTo(10);
  }

  private double factorAt(double x, double y) {
    return defaultRankOf(scene.spawnAt(new Ranked(), x, y));
  }

  /** Spawns more than fits, as actors are ranked only then. */
  private double defaultRankOf(Ranked actor) {
    for (int i = 0; i < 1_000; i++) {
      scene.spawnAt(new Prop(), 0, 0).value = Long.MIN_VALUE / 3;
    }
    scene.tick(1);
    scene.server.actors(Prop.class).forEach(Prop::destroy);
    return actor.defaultRankPerSecond;
  }
}
