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

  /** Two bits of head, one for "as expected", and a share of the packet. */
  private static final double STRAIGHT_BITS = 4.5;

  /** What an update of one field adds, but for its number: which parts follow, and no error. */
  private static final int FIELD_BITS = 11;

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
  private Vec3 velocity = Vec3.ZERO;

  @Test
  void straightMotionCostsAboutHalfAByte() {
    assertThat(bitsPerUpdate(tick -> new Vec3(17, -5, 0), tick -> 0)).isLessThan(STRAIGHT_BITS);
  }

  @Test
  void soItDoesWithAVelocityThatFitsAndWithOneThatDoesNot() {
    for (Vec3 given : List.of(new Vec3(510, -150, 0), new Vec3(1, 0, 0), new Vec3(-9_000, 0, 50))) {
      velocity = given;
      assertThat(bitsPerUpdate(tick -> new Vec3(17, -5, 0), tick -> 0)).isLessThan(STRAIGHT_BITS);
      world.close();
    }
  }

  @Test
  void theRateThatIsHiddenInAnUpdateIsNoVelocity() {
    bitsPerUpdate(tick -> new Vec3(17, -5, 0), tick -> 0);

    assertThat(alice.client().actors(Ball.class))
        .hasSize(MOVERS)
        .allMatch(ball -> ball.velocity().equals(Vec3.ZERO));
    assertThat(bytesDuring(Duration.ofMillis(500))).isLessThan(60);
  }

  @Test
  void aCounterCostsItsDifferenceHoweverLargeItIs() {
    newBall =
        () -> {
          Ball ball = new Ball();
          ball.score = 2_000_000_000;
          return ball;
        };
    // A difference of 4 takes eight bits.

    assertThat(bitsPerUpdate(tick -> new Vec3(17, -5, 0), tick -> 1))
        .isLessThan(STRAIGHT_BITS + FIELD_BITS + 8);
  }

  @Test
  void aCounterThatJumpsIsNotSentAgainOnceTheJumpIsAcknowledged() { // In four of ten ticks, a
    // difference of 1 takes four
    // bits.
    assertThat(bitsPerUpdate(tick -> new Vec3(17, -5, 0), tick -> tick % 10 == 0 ? 1 : 0))
        .isLessThan(STRAIGHT_BITS + 0.4 * (FIELD_BITS + 4));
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
  void curvedMotionWithoutAVelocityCostsNoMoreThanItsDeltas() {
    // Four steps of 100 need 10 bits an axis as a plain delta.
    assertThat(bitsPerUpdate(tick -> new Rotator(tick * 2, 0, 0).direction().times(100), tick -> 0))
        .isLessThan(plainDeltaBits(10));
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

  /** Two axes, and what it takes to say which actor, which field and how wide. */
  private static double plainDeltaBits(int bitsPerAxis) {
    return 2 * bitsPerAxis + 14.5;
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
        ball.setVelocity(velocity);
        ball.score(scoreAtTick.applyAsInt(tick));
      }
      long sent = bytesOfNextTick();
      bytes += tick < 0 ? 0 : sent;
    }
    converge();
    return bytes * 8.0 / TICKS / MOVERS;
  }
}
