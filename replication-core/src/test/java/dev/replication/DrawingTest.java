package dev.replication;

import static dev.replication.SmoothGame.FRAME;
import static dev.replication.Walker.EAST;
import static dev.replication.Walker.STAND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is on the screen when actors turn, jump, rest and change hands. */
class DrawingTest extends WalkerScenario {
  private final Prop prop = server.spawn(new Prop());
  private final LagCompensation lag = LagCompensation.of(server);

  @ParameterizedTest
  @ValueSource(doubles = {0, 30})
  void loopOverThePolesIsDrawnAndRewoundAsOneTurn(double yaw) {
    // An engine keeps the pitch within 90 degrees, so yaw and roll flip at each pole.
    DoubleFunction<Rotator> at =
        seconds -> {
          double turn = Math.IEEEremainder(347 * seconds, 360);
          return Math.abs(turn) <= 90
              ? new Rotator(yaw, turn, 0)
              : new Rotator(yaw + 180, Math.copySign(180, turn) - turn, 180);
        };
    game.world.setConditions(SmoothGame.LINK.withLoss(0));
    game.onTick = now -> prop.setRotation(at.apply(now));
    lag.track(prop);
    game.run(3);

    game.run(
        5,
        () -> {
          Duration time = aliceSees.renderTime();
          Vec3 nose = at.apply(time.toNanos() / 1e9).direction();
          assertThat(aliceSees.rotation(alice.replicaOf(prop)).direction().distanceTo(nose))
              .isLessThan(0.01);
          assertThat(lag.rotation(prop, time).direction().distanceTo(nose)).isLessThan(0.01);
        });
  }

  @Test
  void correctionOfTheRotationFadesIn() {
    play(1, EAST);
    walker.setRotation(new Rotator(90, 0, 0));

    List<Double> yaws = watch(1, EAST, () -> aliceSees.rotation(mine).yaw());

    assertThat(yaws).isSorted().anyMatch(yaw -> yaw > 35 && yaw < 55).endsWith(90.0);
  }

  @Test
  void changesOfPossessionFadeIn() {
    game.onTick =
        now -> {
          if (walker.controller() == null) {
            walker.moves.submit(EAST, Duration.ofSeconds(1).dividedBy(30));
          }
        };
    play(2, EAST);

    alice.controllerOnServer().unpossess();
    List<Vec3> path = watch(2, EAST, () -> aliceSees.location(mine));
    alice.controllerOnServer().possess(walker);
    path.addAll(watch(2, EAST, () -> aliceSees.location(mine)));

    assertThat(longestStep(path)).isLessThan(3 * 6.0 / 144);
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 15, 30})
  void rareMoverIsDrawnPromptlyAndRewoundWithinTheBound(int ticksBetweenSteps) {
    game.world.setConditions(SmoothGame.LINK.withLoss(0));
    lag.track(prop);
    List<Double> history = new ArrayList<>();
    game.onTick =
        now -> {
          boolean steps = history.size() % ticksBetweenSteps == 0 || history.size() > 180;
          prop.setLocation(prop.location().x() + (steps ? 1 : 0), 0, 0);
          history.add(prop.location().x());
        };
    game.run(2);

    game.run(
        8,
        () -> {
          assertThat(aliceSees.location(alice.replicaOf(prop)).x())
              .isGreaterThanOrEqualTo(history.get(history.size() - 9));
          assertThat(lag.location(prop, Duration.ZERO).x())
              .isGreaterThanOrEqualTo(history.get(history.size() - 17));
        });
  }

  @Test
  void throttledMoverIsRewoundWithinTheBound() {
    prop.setNetUpdateFrequency(1);
    lag.track(prop);
    game.onTick = now -> prop.setLocation(now, 0, 0);
    game.run(6);

    game.run(
        3,
        () -> {
          double newest = lag.location(prop, Duration.ofDays(1)).x();
          assertThat(lag.location(prop, Duration.ZERO).x())
              .isGreaterThanOrEqualTo(Math.min(newest, game.seconds() - 0.52));
        });
  }

  @ParameterizedTest
  @CsvSource({"0.2, 0, 60", "0.2, 3, 60", "10, 0, 5000", "0, 0, 5000"})
  void respawnFarAwayIsNotDrawnOnTheWay(double step, double restSeconds, double far) {
    game.onTick = now -> prop.setLocation(prop.location().x() + step, 0, 0);
    game.run(1);
    game.onTick = now -> {};
    game.run(restSeconds);

    prop.setLocation(prop.location().x(), far, 0);

    assertThat(watch(1, STAND, () -> aliceSees.location(alice.replicaOf(prop)).y()))
        .containsOnly(0.0, far);
  }

  @Test
  void ownRespawnFarAwayIsNotFadedIn() {
    play(1, EAST);

    walker.setLocation(0, 200, 0);

    assertThat(watch(1, EAST, () -> aliceSees.location(mine).y())).containsOnly(0.0, 200.0);
  }

  @Test
  void attachedActorIsDrawnWithItsParentByThePlayerAndByOthers() {
    Vec3 offset = new Vec3(0, 1, 0);
    prop.setAttachParent(walker);
    game.onTick = now -> prop.setLocation(walker.location().plus(offset));
    play(2, EAST);

    game.run(
        5,
        () -> {
          mine.moves.submit(EAST, FRAME);
          Vec3 own = aliceSees.location(alice.replicaOf(prop)).minus(aliceSees.location(mine));
          Vec3 other =
              bobSees.location(bob.replicaOf(prop)).minus(bobSees.location(bob.replicaOf(walker)));
          assertThat(List.of(own, other)).allMatch(seen -> seen.distanceTo(offset) < 0.05);
        });
  }

  @Test
  void attachedActorThatTheGameDoesNotMoveStaysWhereItIs() {
    prop.setAttachParent(walker);
    play(2, EAST);

    assertThat(watch(1, EAST, () -> aliceSees.location(alice.replicaOf(prop))))
        .containsOnly(Vec3.ZERO);
  }

  @ParameterizedTest
  @CsvSource({"8, 30", "16, 60", "4, 20"})
  void highTickRateIsNoLessSteadyOnALinkThatReorders(int tickMillis, int jitterMillis) {
    alice
        .link()
        .setConditions(SmoothGame.LINK.withLoss(0).withJitter(Duration.ofMillis(jitterMillis)));
    prop.setAlwaysRelevant(true);
    List<Double> steps = new ArrayList<>();
    double last = 0;

    for (int millis = 0; millis < 15_000; millis += tickMillis) {
      game.world.network().advance(Duration.ofMillis(tickMillis));
      prop.setLocation(millis, 0, 0);
      server.tickFlush();
      alice.client().tickFlush();
      double x = aliceSees.location(alice.replicaOf(prop)).x();
      steps.add((x - last) / tickMillis);
      last = x;
    }

    List<Double> settled = steps.subList(steps.size() / 3, steps.size());
    assertThat(settled.stream().filter(step -> Math.abs(step - 1) > 0.25))
        .hasSizeLessThanOrEqualTo(settled.size() / 100);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1_000, 2})
  void replayDrawsItsLastTicks(double hertz, @TempDir Path folder) throws IOException {
    Path file = folder.resolve("run.replay");
    prop.setNetUpdateFrequency(hertz);
    prop.setVelocity(new Vec3(1, 0, 0));
    game.onTick = now -> prop.setLocation(now, 0, 0);
    Recording recording = server.record(file);
    game.run(4);
    recording.close();
    Replay replay = Replay.open(file);
    replay.setPaused(true);

    try (NetClient viewer = NetDriver.client(TYPES).onError(game.errors::add).play(replay)) {
      Interpolation played = Interpolation.of(viewer);
      for (int frame = 0; frame < 6 * 144; frame++) {
        replay.advance(FRAME);
        viewer.tickFlush();
      }

      Prop last = viewer.actors(Prop.class).get(0);
      assertThat(played.location(last).x())
          .isGreaterThan(4)
          .isCloseTo(last.location().x(), within(1e-9));
    }
  }
}
