package dev.replication;

import static dev.replication.SmoothGame.FRAME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.replication.testing.TestClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PredictionTest {
  private static final double SPEED = 100;
  private static final Move EAST = new Move(0, 0);

  record Move(@Quantize(min = 0, max = 360, step = 0.7) double heading, int serial) {}

  record Odometer(double distance) {}

  static class Runner extends Pawn {
    final Prediction<Move> moves = addComponent(new Prediction<>(Move.class, this::step));
    final List<Integer> firstRuns = new ArrayList<>();
    @Replicated int steps;
    @Replicated Odometer odometer = new Odometer(0);
    double tiring;

    @Replicated
    @Quantize(min = 0, max = 2, step = 0.00007)
    double vigour = 1;

    Runner() {
      // Any input moves it, and these tests let it settle by giving none.
      moves.whenIdle(last -> null);
    }

    void step(Move move, double seconds) {
      if (!moves.isResimulating()) {
        firstRuns.add(move.serial());
      }
      steps++;
      vigour -= tiring * seconds;
      setRotation(new Rotator(move.heading(), 0, 0));
      Vec3 wanted = rotation().direction().times(SPEED * vigour);
      setVelocity(velocity().plus(wanted.minus(velocity()).times(Math.min(1, 20 * seconds))));
      setLocation(location().plus(velocity().times(seconds)));
      odometer = new Odometer(odometer.distance() + velocity().length() * seconds);
    }
  }

  private final SmoothGame game = new SmoothGame(NetTypes.of(Runner.class, Prediction.class));
  private final Runner runner = game.server.spawn(new Runner());

  @BeforeEach
  void possess() {
    game.player.controllerOnServer().possess(runner);
    game.run(1);
  }

  @AfterEach
  void close() {
    game.close();
  }

  @Test
  void ownInputShowsInTheSameFrame() {
    Interpolation smooth = Interpolation.of(game.player.client());

    game.run(
        3,
        () -> {
          double before = smooth.location(mine()).x();
          assertThat(mine().moves.submit(EAST, FRAME)).isTrue();
          assertThat(smooth.location(mine()).x()).isGreaterThan(before);
        });
  }

  @Test
  void unobstructedRunNeedsNoCorrectionThoughEverythingIsQuantized() {
    runner.tiring = 0.025;
    mine().tiring = 0.025;
    Random random = new Random(Worlds.SEED);
    int[] serial = {0};

    game.run(30, () -> mine().moves.submit(new Move(random.nextDouble(90), ++serial[0]), FRAME));
    Vec3 predicted = mine().location();
    Odometer odometer = mine().odometer;
    int steps = mine().steps;
    game.run(1);

    assertThat(mine().moves.corrections()).isZero();
    assertThat(runner.location()).isEqualTo(predicted);
    assertThat(runner.odometer).isEqualTo(odometer);
    assertThat(runner.steps).isEqualTo(steps).isEqualTo(serial[0]);
    assertThat(runner.firstRuns).isEqualTo(mine().firstRuns);
    assertThat(runner.vigour).isLessThan(0.5);
  }

  @Test
  void shoveIsReconciledWithinTwoRoundTrips() {
    game.run(1, this::runEast);
    for (int shove = 1; shove <= 20; shove++) {
      runner.setLocation(runner.location().plus(new Vec3(0, 40, 0)));

      game.run(0.3, this::runEast);

      assertThat(mine().location().y()).isEqualTo(40.0 * shove);
      assertThat(mine().moves.corrections()).isEqualTo(shove);
    }
  }

  @Test
  void correctionFadesInOnTheScreen() {
    Interpolation smooth = Interpolation.of(game.player.client());
    List<Double> drawn = new ArrayList<>();
    game.run(1, this::runEast);
    runner.setLocation(runner.location().plus(new Vec3(0, 40, 0)));

    game.run(
        0.5,
        () -> {
          runEast();
          drawn.add(smooth.location(mine()).y());
        });

    assertThat(drawn).isSorted().anyMatch(y -> y > 15 && y < 25).endsWith(40.0);
  }

  @Test
  void clientAtTwiceRealTimeGainsNoSpeed() {
    double start = game.seconds();
    game.onTick = now -> assertThat(runner.location().x()).isLessThan(SPEED * (now - start) + 1e-9);

    game.run(
        10,
        () -> {
          runEast();
          runEast();
        });

    assertThat(runner.location().x()).isBetween(SPEED * 9, SPEED * 10);
    assertThat(game.server.stats().count(NetCounter.INPUTS_DROPPED)).isGreaterThan(1000);
  }

  @Test
  void longInputsAfterALongWaitGainAQuarterSecondAtMost() {
    game.run(0.5, this::runEast);
    game.run(10);
    double before = runner.location().x();

    game.run(3, () -> mine().moves.submit(EAST, Duration.ofDays(1)));

    assertThat(runner.location().x() - before).isBetween(SPEED * 2, SPEED * 3.3);
  }

  @Test
  void inputsRunAtMostOnceAndInOrderOnATerribleLink() {
    game.world.setConditions(Worlds.LOSSY.withLoss(0.6));
    int[] serial = {0};

    game.run(10, () -> mine().moves.submit(new Move(0, ++serial[0]), FRAME));
    game.run(3);

    assertThat(runner.firstRuns).isSorted().doesNotHaveDuplicates().hasSizeGreaterThan(1200);
    assertThat(mine().location()).isEqualTo(runner.location());
    assertThat(mine().steps).isEqualTo(runner.steps);
  }

  @Test
  void othersSeeAPredictedRunnerMoveSteadily() {
    TestClient other = game.world.join();
    Interpolation smooth = Interpolation.of(other.client());
    game.run(2, this::runEast);
    double[] last = {smooth.location(other.replicaOf(runner)).x()};

    game.run(
        20,
        () -> {
          runEast();
          double x = smooth.location(other.replicaOf(runner)).x();
          assertThat(x - last[0]).isBetween(0.0, 2 * SPEED / 144);
          last[0] = x;
        });

    assertThat(other.replicaOf(runner).moves.submit(EAST, FRAME)).isFalse();
  }

  @Test
  void newOwnerTakesOverAndTheOldOneFallsBackToTheServersState() {
    TestClient other = game.world.join();
    game.run(2, this::runEast);
    other.controllerOnServer().possess(runner);
    double handover = runner.location().x();
    game.run(1, this::runEast);
    assertThat(runner.location().x()).isEqualTo(handover);
    assertThat(mine().location().x()).isCloseTo(handover, within(0.01));
    assertThat(mine().steps).isEqualTo(runner.steps);

    Runner theirs = other.replicaOf(runner);
    game.run(2, () -> theirs.moves.submit(EAST, FRAME));
    game.run(1);

    assertThat(runner.location().x()).isCloseTo(handover + 2 * SPEED, within(2.0));
    assertThat(theirs.moves.corrections()).isZero();
  }

  @Test
  void switchedOffTheInputShowsARoundTripLater() {
    mine().moves.setEnabled(false);

    game.run(0.14, this::runEast);
    assertThat(mine().location().x()).isZero();
    game.run(1);

    assertThat(mine().location().x()).isPositive().isEqualTo(runner.location().x());
  }

  @Test
  void nonsenseInPlaceOfInputsIsCountedAndIgnored() {
    game.world.setConditions(SmoothGame.LINK.withLoss(0));
    mine().moves.rpc("receiveInputs", (Object) new byte[] {-1, -1, -1});
    game.run(1, this::runEast);

    assertThat(game.server.stats().count(NetCounter.INPUTS_DROPPED)).isEqualTo(1);
    assertThat(runner.location().x()).isPositive();
  }

  @Test
  void serverRunsItsOwnInputAtOnce() {
    assertThat(runner.moves.submit(EAST, FRAME)).isTrue();

    assertThat(runner.steps).isEqualTo(1);
    assertThatThrownBy(() -> runner.moves.submit(EAST, FRAME.negated()))
        .hasMessageContaining("must be zero or more");
    assertThatThrownBy(runner.moves::renderTime).hasMessageContaining("Call it from the step");
  }

  private void runEast() {
    mine().moves.submit(EAST, FRAME);
  }

  private Runner mine() {
    return game.player.replicaOf(runner);
  }
}
