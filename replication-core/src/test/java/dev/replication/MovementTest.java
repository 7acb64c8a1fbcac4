package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MovementTest extends Scenario {
  static class Ball extends Actor {
    int moves;

    @Override
    protected void onRepMovement() {
      moves++;
    }
  }

  static final NetTypes TYPES = NetTypes.of(Ball.class);

  @Test
  void rotationAndLocationFromTwoPacketsInOneDispatchBothApply() {
    start(TYPES, LinkConditions.PERFECT);
    Ball ball = spawnSettled(new Ball());
    ball.setRotation(new Rotator(90, 0, 0));
    server.tickFlush();
    ball.setLocation(1, 2, 3);
    server.tickFlush();
    alice.client().tickDispatch();

    assertThat(alice.replicaOf(ball).rotation()).isEqualTo(ball.rotation());
    assertThat(alice.replicaOf(ball).location()).isEqualTo(ball.location());
    assertThat(alice.replicaOf(ball).moves).isPositive();
  }

  @OnEachLink
  void movementArrivesWithinItsPrecisionAndZeroExactly(LinkConditions link) {
    start(TYPES, link);
    Ball ball = server.spawn(new Ball());
    ball.setAlwaysRelevant(true);
    Random random = new Random(Worlds.SEED);
    for (double scale = 1; scale <= 1e12; scale *= 100) {
      ball.setLocation(random.nextDouble(-scale, scale), scale, -scale);
      ball.setVelocity(new Vec3(0, random.nextDouble(-scale, scale), 0));
      ball.setRotation(new Rotator(random.nextDouble(-720, 720), random.nextDouble(-90, 90), 0));
      converge();
      Ball replica = alice.replicaOf(ball);

      assertThat(replica.location().distanceTo(ball.location())).isLessThan(0.01);
      assertThat(replica.velocity().distanceTo(ball.velocity())).isLessThan(0.01);
      assertThat(Math.IEEEremainder(replica.rotation().yaw() - ball.rotation().yaw(), 360))
          .isCloseTo(0, within(0.01));
      assertThat(replica.rotation().pitch()).isCloseTo(ball.rotation().pitch(), within(0.01));
      assertThat(replica.rotation().roll()).isEqualTo(0.0);
    }
  }

  @OnEachLink
  void absurdCoordinatesDropNoClient(LinkConditions link) {
    start(TYPES, link);
    Ball ball = server.spawn(new Ball());
    ball.setAlwaysRelevant(true);
    for (int tick = 0; tick < 60; tick++) {
      double huge = tick % 3 == 0 ? Double.MAX_VALUE : -1e17;
      ball.setLocation(huge, -huge, tick);
      ball.setRotation(new Rotator(huge, 0, 0));
      world.tick();
    }
    ball.setLocation(1, 1, 1);
    converge();

    assertThat(alice.replicaOf(ball).location()).isEqualTo(ball.location());
  }

  @OnEachLink
  void movementThatDoesNotReplicateStillComesWithTheSpawn(LinkConditions link) {
    start(TYPES, link);
    Ball ball = server.spawn(new Ball());
    ball.setReplicatesMovement(false);
    ball.setLocation(7, 0, 0);
    converge();
    ball.setLocation(8, 0, 0);
    TestClient bob = joinSettled();
    assertThat(alice.replicaOf(ball).location().x()).isEqualTo(7);
    assertThat(bob.replicaOf(ball).location().x()).isEqualTo(8);

    ball.setReplicatesMovement(true);
    converge();

    assertThat(alice.replicaOf(ball).location().x()).isEqualTo(8);
  }

  @OnEachLink
  void ownerKeepsItsOwnMovementWhenTheConditionSkipsIt(LinkConditions link) {
    start(TYPES, link);
    Ball ball = server.spawn(new Ball());
    ball.setOwner(alice.controllerOnServer());
    ball.setMovementCondition(RepCondition.SKIP_OWNER);
    TestClient bob = joinSettled();
    alice.replicaOf(ball).setLocation(-1, 0, 0);
    for (int tick = 1; tick <= 50; tick++) {
      ball.setLocation(tick, 0, 0);
      world.tick();
    }
    world.settle();

    assertThat(alice.replicaOf(ball).location().x()).isEqualTo(-1);
    assertThat(bob.replicaOf(ball).location().x()).isEqualTo(50);
  }

  @OnEachLink
  void actorThatStopsRestsWhereTheServerLeftIt(LinkConditions link) {
    start(TYPES, link);
    Ball ball = spawnSettled(new Ball());
    for (int tick = 1; tick <= 100; tick++) {
      ball.setLocation(tick * 10, 0, 0);
      world.tick();
      assertThat(alice.replicaOf(ball).location().x()).isLessThanOrEqualTo(tick * 10);
    }
    converge();
    int moves = alice.replicaOf(ball).moves;
    ball.setLocation(1_000.001, 0, 0);
    converge();

    assertThat(alice.replicaOf(ball).location().x()).isEqualTo(1_000);
    assertThat(alice.replicaOf(ball).moves).isEqualTo(moves);
  }

  @Test
  void clientTakesThePrecisionFromTheServer() {
    start(Worlds.builder(TYPES, Worlds.LOSSY).server(end -> end.locationPrecision(0.0001)));
    Ball ball = server.spawn(new Ball());
    ball.setLocation(1.2345, 0, 0);

    for (int i = 0; i < 5; i++) {
      assertThat(joinSettled().replicaOf(ball).location().x()).isCloseTo(1.2345, within(0.00005));
    }
  }
}
