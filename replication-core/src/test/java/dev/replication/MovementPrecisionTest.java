package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.replication.testing.LinkConditions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code velocityPrecision} and {@code rotationPrecision}. */
class MovementPrecisionTest extends Scenario {
  private static final NetTypes TYPES = NetTypes.of(Kite.class);
  private static final Vec3 VELOCITY = new Vec3(12.4, -7.6, 2.4);
  private static final Rotator ROTATION = new Rotator(100.9, -33.1, 0.9);

  static class Kite extends Actor {
    int moves;

    @Override
    protected void onRepMovement() {
      moves++;
    }
  }

  @OnEachLink
  void clientsGetTheNearestStepsAndTheServerKeepsItsOwnValues(LinkConditions link) {
    Kite kite = fly(link, end -> end.velocityPrecision(5).rotationPrecision(2));

    for (Kite replica : new Kite[] {alice.replicaOf(kite), joinSettled().replicaOf(kite)}) {
      assertThat(replica.velocity()).isEqualTo(new Vec3(10, -10, 0));
      assertThat(replica.rotation()).isEqualTo(new Rotator(100, -34, 0));
      assertThat(replica.location()).isEqualTo(new Vec3(1.23, 0, 0));
    }
    assertThat(kite.velocity()).isEqualTo(VELOCITY);
    assertThat(kite.rotation()).isEqualTo(ROTATION);
  }

  @Test
  void byDefaultVelocityHasTheStepOfLocationsAndAnglesASixtyFourth() {
    Kite replica = replicaOf(fly(LinkConditions.PERFECT, end -> end.locationPrecision(0.5)));

    assertThat(replica.velocity()).isEqualTo(new Vec3(12.5, -7.5, 2.5));
    assertThat(replica.rotation()).isEqualTo(new Rotator(6_458 / 64.0, -2_118 / 64.0, 58 / 64.0));
  }

  @Test
  void velocityKeepsItsOwnStepThoughThatOfLocationsIsSetLater() {
    Kite kite = fly(LinkConditions.PERFECT, end -> end.velocityPrecision(0.1).locationPrecision(1));

    assertThat(replicaOf(kite).velocity()).isEqualTo(VELOCITY);
    assertThat(replicaOf(kite).location()).isEqualTo(new Vec3(1, 0, 0));
  }

  @Test
  void changeWithinAStepIsNoChange() {
    Kite kite = fly(LinkConditions.PERFECT, end -> end.velocityPrecision(5).rotationPrecision(2));
    int moves = replicaOf(kite).moves;

    kite.setVelocity(new Vec3(8, -12, -2));
    kite.setRotation(new Rotator(99.1, -34.9, -0.9));
    converge();

    assertThat(replicaOf(kite).moves).isPositive().isEqualTo(moves);
  }

  /** Locations are predicted from velocities, so the ratio of their steps matters too. */
  @ParameterizedTest(name = "location {0}, velocity {1}, rotation {2}")
  @CsvSource({
    "0.01, 0.3, 7",
    "1, 1e-6, 1e-6",
    "1e-9, 1e3, 360",
    "1e-12, 1e12, 1e12",
    "1e12, 1e-12, 1e-12"
  })
  void afterAnyFlightEachPartIsWithinHalfItsStep(double length, double speed, double degrees) {
    Kite kite =
        fly(
            Worlds.LOSSY,
            end ->
                end.locationPrecision(length).velocityPrecision(speed).rotationPrecision(degrees));
    Random random = new Random(Worlds.SEED);

    for (int tick = 1; tick <= 200; tick++) {
      kite.setVelocity(new Vec3(random.nextDouble(-900, 900), 700, 0));
      kite.setRotation(new Rotator(kite.rotation().yaw() + random.nextDouble(20), 0, 0));
      kite.setLocation(kite.location().plus(kite.velocity().times(1.0 / 30)));
      world.tick();
      if (tick % 40 == 0) {
        converge();
        Kite replica = replicaOf(kite);
        assertWithinHalf(length, replica.location().x(), kite.location().x());
        assertWithinHalf(speed, replica.velocity().x(), kite.velocity().x());
        assertWithinHalf(degrees, replica.rotation().yaw(), kite.rotation().yaw());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, -1, 9e-13, 2e12, Double.NaN, Double.POSITIVE_INFINITY})
  void impossibleStepIsRefusedWithTheSettingAndItsRange(double step) {
    NetServer.Builder builder = NetDriver.server(TYPES);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> builder.velocityPrecision(step))
        .withMessage("velocityPrecision must be between 1e-12 and 1e12, but is " + step + ".");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> builder.rotationPrecision(step))
        .withMessage("rotationPrecision must be between 1e-12 and 1e12, but is " + step + ".");
  }

  @ParameterizedTest(name = "velocity {0}, rotation {1}")
  @CsvSource({"5, 2", "0.0001, 0.0001"})
  void replayShowsWhatAClientSaw(double speed, double degrees, @TempDir Path folder)
      throws IOException {
    Kite kite =
        fly(LinkConditions.PERFECT, end -> end.velocityPrecision(speed).rotationPrecision(degrees));
    Path file = folder.resolve("kite.replay");
    Recording recording = server.record(file);
    world.tick();
    kite.setVelocity(new Vec3(31.41592, -27.18281, 0));
    kite.setRotation(new Rotator(14.14213, -17.32051, 0));
    converge();
    recording.close();

    Replay replay = Replay.open(file);
    replay.setPaused(true);
    try (NetClient viewer = NetDriver.client(TYPES).play(replay)) {
      replay.seek(replay.duration());
      viewer.tickFlush();
      Kite shown = viewer.actors(Kite.class).get(0);

      assertThat(shown.velocity()).isEqualTo(replicaOf(kite).velocity());
      assertThat(shown.rotation()).isEqualTo(replicaOf(kite).rotation());
    }
  }

  private Kite fly(LinkConditions link, Consumer<NetServer.Builder> settings) {
    start(Worlds.builder(TYPES, link).server(settings));
    Kite kite = spawnSettled(new Kite());
    kite.setLocation(1.234, 0, 0);
    kite.setVelocity(VELOCITY);
    kite.setRotation(ROTATION);
    converge();
    return kite;
  }

  private Kite replicaOf(Kite kite) {
    return alice.replicaOf(kite);
  }

  private static void assertWithinHalf(double step, double shown, double original) {
    assertThat(shown).isCloseTo(original, within(step / 2 + 2 * Math.ulp(original)));
  }
}
