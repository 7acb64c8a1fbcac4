package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.testing.LinkConditions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** What a mover costs in bits per tick, at a round trip of four ticks and with headers shared. */
class MovementCostTest extends Scenario {
  private static final int MOVERS = 200;
  private static final int TICKS = 90;

  static class Ball extends Actor {
    @Replicated int score;

    void score(int points) {
      score += points;
    }
  }

  static class SecretiveBall extends Ball {
    @Replicated(condition = RepCondition.OWNER_ONLY)
    int secretScore;

    @Override
    void score(int points) {
      secretScore += points;
    }
  }

  private Supplier<Ball> newBall = Ball::new;

  @Test
  void straightMotionCostsAboutOneBitBeyondTheHeaders() {
    assertThat(bitsPerUpdate(tick -> new Vec3(17, -5, 0), tick -> 0)).isLessThan(2.2);
  }

  @Test
  void aSteadyCounterIsPredictedToo() {
    assertThat(bitsPerUpdate(tick -> new Vec3(17, -5, 0), tick -> 1_000)).isLessThan(2.2);
  }

  @Test
  void aCounterThatJumpsIsNotCorrectedAgainOnceTheJumpIsAcknowledged() {
    // In ten ticks: four corrections of 14 bits, 6 to say that it held, five of 1, and the headers.
    assertThat(bitsPerUpdate(tick -> new Vec3(17, -5, 0), tick -> tick % 10 == 0 ? 1 : 0))
        .isLessThan(8);
  }

  @Test
  void aCounterThatOnlyItsOwnerGetsCostsOnlookersNothing() {
    newBall = SecretiveBall::new;
    double unchanging = bitsPerUpdate(tick -> new Vec3(17, -5, 0), tick -> 0);
    world.close();

    assertThat(bitsPerUpdate(tick -> new Vec3(17, -5, 0), tick -> tick % 10 == 0 ? 1 : 0))
        .isEqualTo(unchanging);
  }

  @Test
  void curvedMotionCostsLessThanItsDeltas() {
    // Four steps of 100 need 10 bits an axis as a plain delta.
    assertThat(bitsPerUpdate(tick -> new Rotator(tick * 2, 0, 0).direction().times(100), tick -> 0))
        .isLessThan(plainDeltaBits(10) - 4);
  }

  @Test
  void erraticMotionCostsNoMoreThanItsDeltas() {
    Random random = new Random(Worlds.SEED);

    // Four random steps within 63 stay within 255, which needs 9 bits an axis.
    assertThat(
            bitsPerUpdate(
                tick -> new Vec3(random.nextInt(127) - 63, random.nextInt(127) - 63, 0), tick -> 0))
        .isLessThan(plainDeltaBits(9));
  }

  /** Two axes, and a byte to say which actor, which field and how wide. */
  private static double plainDeltaBits(int bitsPerAxis) {
    return 2 * bitsPerAxis + 8;
  }

  private double bitsPerUpdate(IntFunction<Vec3> stepAtTick, IntUnaryOperator scoreAtTick) {
    LinkConditions link = LinkConditions.PERFECT.withLatency(Duration.ofMillis(50));
    start(
        Worlds.builder(NetTypes.of(Ball.class, SecretiveBall.class), link)
            .server(end -> end.locationPrecision(1)));
    List<Ball> balls = new ArrayList<>();
    for (int i = 0; i < MOVERS; i++) {
      balls.add(server.spawn(newBall.get()));
    }
    converge();

    long bytes = 0;
    for (int tick = -20; tick < TICKS; tick++) {
      for (Ball ball : balls) {
        ball.setLocation(ball.location().plus(stepAtTick.apply(tick)));
        ball.score(scoreAtTick.applyAsInt(tick));
      }
      long sent = bytesOfNextTick();
      bytes += tick < 0 ? 0 : sent;
    }
    converge();
    return bytes * 8.0 / TICKS / MOVERS;
  }
}
