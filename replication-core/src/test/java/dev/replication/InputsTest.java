package dev.replication;

import static dev.replication.SmoothGame.FRAME;
import static dev.replication.Walker.EAST;
import static dev.replication.Walker.FIRE;
import static dev.replication.Walker.JUMP;
import static dev.replication.Walker.STAND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.replication.testing.LinkConditions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When a player's inputs run, what runs when none come, and what callbacks see meanwhile. */
class InputsTest extends WalkerScenario {
  @ParameterizedTest
  @CsvSource({"24, 0, 0", "50, 0, 0", "144, 0, 0", "60, 20, 0.02", "50, 30, 0.02"})
  void othersSeeASteadySpeedAtAnyFrameRate(int fps, int jitterMillis, double loss) {
    LinkConditions calm = LinkConditions.PERFECT.withLatency(Duration.ofMillis(40));
    alice.link().setConditions(calm.withJitter(Duration.ofMillis(jitterMillis)).withLoss(loss));
    bob.link().setConditions(calm);
    Duration beat = Duration.ofSeconds(1).dividedBy(3_600);
    List<Double> speeds = new ArrayList<>();
    double last = 0;

    for (int i = 0; i < 3_600 * 25; i++) {
      game.world.network().advance(beat);
      if (i % 60 == 0) {
        server.tickFlush();
      }
      if (i % (3_600 / fps) == 9) {
        alice.client().tickDispatch();
        mine.moves.submit(EAST, beat.multipliedBy(3_600 / fps));
        alice.client().tickFlush();
      }
      if (i % 60 == 21) {
        bob.client().tickFlush();
        double x = bobSees.location(bob.replicaOf(walker)).x();
        speeds.add((x - last) * 60);
        last = x;
      }
    }

    assertThat(speeds.stream().skip(300).filter(speed -> Math.abs(speed - 6) > 1.5))
        .hasSizeLessThanOrEqualTo(12);
  }

  @Test
  void reliableCallRunsAfterTheInputsBeforeIt() {
    game.world.setConditions(SmoothGame.LINK.withLoss(0.2));
    for (int round = 0; round < 30; round++) {
      mine.moves.submit(FIRE, FRAME);
      mine.rpc(mine::swap);
      play(1.5, STAND);
    }

    assertThat(String.join(" ", walker.events)).isEqualTo("shot swap ".repeat(30).strip());
  }

  @Test
  void callsGainAFastClientNoMoreThanAMoment() {
    double start = game.seconds();

    game.run(
        10,
        () -> {
          mine.moves.submit(EAST, FRAME.multipliedBy(3));
          mine.rpc(mine::swap);
        });

    assertThat(walker.location().x() / 6).isBetween(9.0, game.seconds() - start + 0.15);
  }

  @Test
  void callbacksSeeThePredictedPresent() {
    List<Integer> display = new ArrayList<>();
    List<Double> places = new ArrayList<>();
    mine.onRepAmmo =
        () -> {
          display.add(mine.ammo);
          places.add(mine.location().x());
        };

    game.run(
        2,
        () -> {
          mine.moves.submit(new Walker.Move(6, 0, false, true), FRAME);
          display.add(mine.ammo);
          places.add(mine.location().x());
        });

    assertThat(display)
        .hasSizeGreaterThan(2 * 144 + 30)
        .isSortedAccordingTo(Comparator.reverseOrder());
    assertThat(places).isSorted();
  }

  @Test
  void silentPlayerStillFallsButNeitherWalksNorShootsOn() {
    mine.moves.submit(JUMP, FRAME);
    play(0.4, new Walker.Move(6, 0, false, true));
    Vec3 last = mine.location();
    int ammo = mine.ammo;

    game.run(2);

    assertThat(last.z()).isGreaterThan(1);
    assertThat(walker.location()).isEqualTo(new Vec3(last.x(), 0, 0)).isEqualTo(mine.location());
    assertThat(walker.ammo).isEqualTo(ammo);
  }

  @Test
  void inputsThatCoverNoTimeDoNotHoldAPawnInTheAir() {
    mine.moves.submit(JUMP, FRAME);
    play(0.4, STAND);

    game.run(3, () -> mine.moves.submit(STAND, Duration.ZERO));

    assertThat(walker.location().z()).isZero();
  }

  @Test
  void pawnThatIsLetGoOfLandsAndIsThenLeftAlone() {
    mine.moves.submit(JUMP, FRAME);
    play(0.4, STAND);
    alice.controllerOnServer().unpossess();
    game.run(6);
    assertThat(walker.location().z()).isZero();

    walker.setLocation(0, 0, 9);
    game.run(1);

    assertThat(walker.location().z()).isEqualTo(9);
  }

  @Test
  void gameChoosesTheIdleInput() {
    walker.moves.whenIdle(last -> new Walker.Move(last.x() / 2, 0, false, false));
    play(1, EAST);
    game.run(1);
    double before = walker.location().x();

    game.run(1);

    assertThat(walker.location().x() - before).isCloseTo(3, within(0.01));
  }

  @Test
  void clientWhoseClockRunsSlowGetsNoIdleSteps() {
    game.run(20, () -> mine.moves.submit(EAST, FRAME.multipliedBy(9).dividedBy(10)));

    assertThat(mine.moves.corrections()).isZero();
  }

  @Test
  void inputsSurviveAShortOutageHoweverManyPacketsTheyFill() {
    game.world.setConditions(SmoothGame.LINK.withLoss(0).withJitter(Duration.ZERO));
    int[] serial = {0};
    Runnable frame =
        () -> mine.moves.submit(new Walker.Move(++serial[0] * 1e-3, 1, false, true), FRAME);
    game.run(1, frame);
    alice.link().setConditions(SmoothGame.LINK.withLoss(1));
    game.run(0.23, frame);
    alice.link().setConditions(SmoothGame.LINK.withLoss(0).withJitter(Duration.ZERO));
    game.run(1, frame);
    game.run(0.2);

    assertThat(walker.ammo).isEqualTo(1_000 - serial[0]);
    assertThat(server.stats().count(NetCounter.INPUTS_DROPPED)).isZero();
  }

  @Test
  void bothEndsHearOfInputsThatALongOutageLost() {
    AtomicLong onServer = new AtomicLong();
    AtomicLong onClient = new AtomicLong();
    walker.moves.onInputsLost(onServer::addAndGet);
    mine.moves.onInputsLost(onClient::addAndGet);
    play(1, FIRE);
    alice.link().setConditions(SmoothGame.LINK.withLoss(1));
    play(1, FIRE);
    alice.link().setConditions(SmoothGame.LINK);
    play(1, FIRE);
    game.run(1);

    assertThat(onServer.get()).isPositive().isEqualTo(onClient.get());
    assertThat(1_000 - walker.ammo + onServer.get()).isEqualTo(3 * 144);
  }

  @Test
  void newPilotIsNotSteeredByTheLastOnesInput() {
    Walker car = server.spawn(new Walker());
    car.moves.whenIdle(last -> last);
    car.setNetPilot(alice.controllerOnServer());
    game.run(1);
    game.run(1, () -> alice.replicaOf(car).moves.submit(Walker.EAST, SmoothGame.FRAME));
    car.setNetPilot(null);
    game.run(6);
    Vec3 parked = car.location();

    car.setNetPilot(bob.controllerOnServer());
    game.run(2);

    assertThat(car.location()).isEqualTo(parked);
    assertThatThrownBy(() -> walker.setNetPilot(bob.controllerOnServer()))
        .hasMessageContaining("pawn");
  }

  @Test
  void callFromAStepIsSentOnceHoweverOftenTheStepRuns() {
    mine.afterStep =
        (move, seconds) -> {
          if (move.jump()) {
            mine.rpc(mine::swap);
          }
        };

    mine.moves.submit(Walker.JUMP, SmoothGame.FRAME);
    play(1, Walker.STAND);

    assertThat(walker.events).containsExactly("swap");
  }
}
