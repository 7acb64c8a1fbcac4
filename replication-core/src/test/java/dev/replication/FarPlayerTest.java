package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A long round trip leaves many ticks of a fast server unacknowledged, which must stay cheap. */
class FarPlayerTest extends Scenario {
  private static final int HERTZ = 128;
  private static final int SKATERS = 60;

  enum Course {
    /** Turns a little in every tick. */
    CIRCLES,
    /** Changes how sharply it turns about twice a second. */
    WEAVES
  }

  static class Skater extends Actor {
    double speed;
    double yaw;
    double degreesPerSecond;

    Skater launch(Random random) {
      speed = random.nextDouble(200, 600);
      yaw = random.nextDouble(360);
      degreesPerSecond = random.nextDouble(-120, 120);
      setLocation(random.nextDouble(-3_000, 3_000), random.nextDouble(-3_000, 3_000), 0);
      return this;
    }

    void skate(Course course, Random random) {
      if (course == Course.WEAVES && random.nextInt(HERTZ / 2) == 0) {
        degreesPerSecond = random.nextDouble(-120, 120);
      }
      yaw += degreesPerSecond / HERTZ;
      setRotation(new Rotator(yaw, 0, 0));
      setVelocity(rotation().direction().times(speed));
      setLocation(location().plus(velocity().times(1.0 / HERTZ)));
    }
  }

  @ParameterizedTest(name = "{0}, loss {1}")
  @CsvSource({"CIRCLES, 0", "WEAVES, 0.05"})
  void curvesCostAtMostTwiceTheBytesAtFiveTimesTheRoundTrip(Course course, double loss) {
    start(
        Worlds.builder(NetTypes.of(Skater.class), LinkConditions.PERFECT)
            .frame(Duration.ofSeconds(1).dividedBy(HERTZ))
            .server(end -> end.maxBytesPerSecond(1_000_000)));
    TestClient far = world.join();
    alice.link().setConditions(roundTrip(100).withLoss(loss));
    far.link().setConditions(roundTrip(500).withLoss(loss));
    Random random = new Random(Worlds.SEED);
    List<Skater> skaters =
        Stream.generate(() -> server.spawn(new Skater().launch(random))).limit(SKATERS).toList();
    Runnable playFourSeconds =
        () -> {
          for (int tick = 0; tick < 4 * HERTZ; tick++) {
            skaters.forEach(skater -> skater.skate(course, random));
            world.tick();
          }
        };
    playFourSeconds.run();

    long nearBefore = alice.link().bytesToClient();
    long farBefore = far.link().bytesToClient();
    playFourSeconds.run();
    long nearBytes = alice.link().bytesToClient() - nearBefore;
    long farBytes = far.link().bytesToClient() - farBefore;

    assertThat(farBytes).isLessThanOrEqualTo(2 * nearBytes);
    // The bytes were not saved by sending less: what it shows is one trip and a few ticks old.
    for (Skater skater : skaters) {
      assertThat(far.replicaOf(skater).location().distanceTo(skater.location()))
          .isLessThan(0.3 * skater.speed);
    }
    converge();
  }

  private static LinkConditions roundTrip(int millis) {
    return LinkConditions.PERFECT.withLatency(Duration.ofMillis(millis / 2));
  }
}
