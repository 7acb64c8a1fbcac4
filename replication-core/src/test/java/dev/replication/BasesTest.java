package dev.replication;

import static dev.replication.SmoothGame.FRAME;
import static dev.replication.Walker.EAST;
import static dev.replication.Walker.STAND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Actors that stand on others or sit in them. */
class BasesTest extends WalkerScenario {
  private final Prop ferry = server.spawn(new Prop());

  @Test
  void baseCarriesAndTurnsItsRidersAndTheirs() {
    Prop crate = placed(2, 0, ferry);
    Prop cat = placed(2, 1, crate);

    ferry.setLocation(10, 0, 0);
    ferry.setRotation(new Rotator(90, 0, 0));

    assertThat(crate.location().distanceTo(new Vec3(10, 2, 0))).isLessThan(1e-9);
    assertThat(cat.location().distanceTo(new Vec3(9, 2, 0))).isLessThan(1e-9);
    assertThat(cat.rotation()).isEqualTo(new Rotator(90, 0, 0));

    ferry.setRotation(new Rotator(0, 90, 90));
    assertThat(cat.location().distanceTo(new Vec3(9, 0, 2))).isLessThan(1e-9);
    assertThat(cat.rotation().direction().z()).isCloseTo(1, within(1e-9));
  }

  @Test
  void riderStaysBehindWhenItsBaseEndsAndACycleIsRefused() {
    Prop crate = placed(2, 0, ferry);
    assertThatThrownBy(() -> ferry.setNetBase(crate)).hasMessageContaining("cycle");
    sail();
    game.run(2);
    game.onTick = now -> {};
    Vec3 last = crate.location();

    ferry.destroy();
    game.world.settle();

    assertThat(crate.netBase()).isNull();
    assertThat(crate.location()).isEqualTo(last);
    game.world.assertConverged();
  }

  @Test
  void standingOnAMovingBaseCostsAlmostNothing() {
    sail();
    game.run(1);
    long alone = bytesToBobIn(5);
    for (int i = 0; i < 20; i++) {
      placed(i, 1, ferry);
    }
    game.run(1);

    assertThat((bytesToBobIn(5) - alone) / (20 * 5 * 30.0)).isLessThan(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void playerWalksOnATurningBaseWithNoCorrection(boolean baseHasABase) {
    Prop deck = baseHasABase ? placed(1, 0, ferry) : ferry;
    walker.setNetBase(deck);
    sail();
    play(2, STAND);
    long before = mine.moves.corrections();

    for (int leg = 0; leg < 10; leg++) {
      play(1, new Walker.Move(leg % 2 == 0 ? 2 : -2, 0, leg % 3 == 0, false));
    }

    assertThat(mine.moves.corrections()).isEqualTo(before);
    assertThat(mine.netBase()).isSameAs(alice.replicaOf(deck));
  }

  @Test
  void riderIsDrawnAndRewoundAtItsPlaceOnTheBase() {
    LagCompensation lag = LagCompensation.of(server);
    walker.setLocation(3, 0, 0);
    walker.setNetBase(ferry);
    lag.track(walker);
    sail();
    play(2, STAND);

    game.run(
        5,
        () -> {
          mine.moves.submit(STAND, FRAME);
          for (TestClient client : List.of(alice, bob)) {
            Interpolation smooth = Interpolation.of(client.client());
            Prop base = client.replicaOf(ferry);
            Vec3 place = smooth.location(base).plus(smooth.rotation(base).direction().times(3));
            assertThat(smooth.location(client.replicaOf(walker)).distanceTo(place))
                .isLessThan(0.02);
          }
          Vec3 drawn = bobSees.location(bob.replicaOf(walker));
          assertThat(lag.location(walker, bobSees.renderTime()).distanceTo(drawn)).isLessThan(0.1);
        });
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void steppingOnAndOffDoesNotJump(boolean declared) {
    game.world.setConditions(SmoothGame.LINK.withLoss(0));
    double start = game.seconds();
    game.onTick = now -> ferry.setLocation(15, 3 * (now - start), 0);
    game.run(1);
    boardAt(walker, ferry, declared);
    boardAt(mine, alice.replicaOf(ferry), declared);
    play(1, EAST);
    List<Vec3> others = new ArrayList<>();

    List<Vec3> own =
        watch(
            4,
            EAST,
            () -> {
              others.add(bobSees.location(bob.replicaOf(walker)));
              return aliceSees.location(mine);
            });

    assertThat(walker.location().y()).as("carried").isCloseTo(5, within(1.0));
    assertThat(walker.netBase()).isNull();
    assertThat(longestStep(own)).isLessThan(2 * 6.0 / 144);
    assertThat(longestStep(others)).isLessThan(2 * 6.0 / 144);
    if (declared) {
      assertThat(mine.moves.corrections()).isZero();
    }
  }

  @Test
  void clientThatLacksTheBaseStillHasTheRiderAboutRight() {
    Prop crate = placed(2, 0, ferry);
    ferry.setNetHidden(true);
    sail();
    game.run(4);
    assertThat(bob.has(ferry)).isFalse();
    assertThat(bob.replicaOf(crate).location().distanceTo(crate.location())).isLessThan(6);

    game.onTick = now -> {};
    game.run(2);
    assertThat(bob.replicaOf(crate).location().distanceTo(crate.location())).isLessThan(0.03);

    ferry.setNetHidden(false);
    game.world.settle();
    game.world.assertConverged();
  }

  @Test
  void withheldMovementIsNotGivenAwayByTheBase() {
    Prop crate = placed(2, 0, ferry);
    crate.setMovementCondition(RepCondition.OWNER_ONLY);
    game.run(1);
    sail();
    game.run(3);

    assertThat(bob.replicaOf(crate).location()).isEqualTo(new Vec3(2, 0, 0));
    assertThat(bob.replicaOf(crate).netBase()).isNull();
  }

  @Test
  void randomChangesOfBaseConvergeUnderLoss() {
    game.world.setConditions(Worlds.LOSSY);
    Random random = new Random(Worlds.SEED);
    List<Prop> props = new ArrayList<>(List.of(ferry));
    for (int round = 0; round < 20; round++) {
      for (int i = 0; i < 60; i++) {
        Prop one = props.get(random.nextInt(props.size()));
        Prop other = props.get(random.nextInt(props.size()));
        switch (random.nextInt(12)) {
          case 0, 1 -> props.add(placed(random.nextDouble(9), random.nextDouble(9), one));
          case 2, 3 ->
              one.setLocation(random.nextDouble(9), random.nextDouble(9), random.nextDouble(9));
          case 4, 5 ->
              one.setRotation(
                  new Rotator(random.nextInt(720), random.nextInt(180), random.nextInt(90)));
          case 6, 7 -> {
            other.setNetBase(null);
            one.setNetBase(one == other ? null : other);
          }
          case 8 -> one.setDormancy(NetDormancy.AWAKE);
          case 9 -> one.setNetHidden(random.nextInt(3) == 0);
          default -> {
            if (props.size() > 6 && props.remove(one)) {
              one.destroy();
            }
          }
        }
        game.world.tick();
      }
      game.run(1.1);
      game.world.settle();

      game.world.assertConverged();
      for (Prop prop : props.stream().filter(bob::has).toList()) {
        assertThat(bob.replicaOf(prop).location().distanceTo(prop.location())).isLessThan(0.1);
      }
    }
  }

  @Test
  void replayKeepsARiderOnItsBase(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("ferry.replay");
    Prop crate = placed(2, 0, ferry);
    sail();
    Recording recording = server.record(file);
    game.run(3);
    recording.close();
    Replay replay = Replay.open(file);
    replay.setPaused(true);

    try (NetClient viewer = NetDriver.client(TYPES).onError(game.errors::add).play(replay)) {
      for (int millis : new int[] {2_500, 700}) {
        replay.seek(Duration.ofMillis(millis));
        viewer.tickFlush();

        Actor base = (Actor) viewer.find(ferry.netGuid()).orElseThrow();
        Actor rider = (Actor) viewer.find(crate.netGuid()).orElseThrow();
        assertThat(rider.netBase()).isSameAs(base);
        assertThat(
                rider
                    .location()
                    .distanceTo(base.location().plus(base.rotation().direction().times(2))))
            .isLessThan(0.02);
      }
    }
  }

  @Test
  void driverAndPassengerSitStillInACarThatOneOfThemPredicts() {
    Walker car = server.spawn(new Walker());
    Walker passenger = server.spawn(new Walker());
    bob.controllerOnServer().possess(passenger);
    passenger.setLocation(0, 1, 0);
    passenger.setNetBase(car);
    walker.setNetBase(car);
    car.setNetPilot(alice.controllerOnServer());
    game.run(1);
    Walker steered = alice.replicaOf(car);
    Walker seated = bob.replicaOf(passenger);
    long seating = mine.moves.corrections() + seated.moves.corrections();
    assertThat(steered.netPilot()).isSameAs(alice.client().controller());
    assertThat(alice.client().controller().pawn()).isSameAs(mine);

    game.run(
        5,
        () -> {
          steered.moves.submit(new Walker.Move(20, 0, false, false), FRAME);
          mine.moves.submit(STAND, FRAME);
          seated.moves.submit(STAND, FRAME);
          assertThat(aliceSees.location(mine).distanceTo(aliceSees.location(steered)))
              .isLessThan(0.02);
          assertThat(
                  bobSees
                      .location(seated)
                      .minus(bobSees.location(bob.replicaOf(car)))
                      .distanceTo(new Vec3(0, 1, 0)))
              .isLessThan(0.02);
        });
    assertThat(steered.moves.corrections()).isZero();
    assertThat(mine.moves.corrections() + seated.moves.corrections()).isEqualTo(seating);
    mine.rpc(mine::swap);
    game.run(1);

    assertThat(car.location().x()).isCloseTo(100, within(0.1));
    assertThat(walker.events).containsExactly("swap");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void driverWhoQuitsLeavesTheCarAndItsPassengers(boolean keptOnLogout) {
    game.world.setConditions(LinkConditions.PERFECT);
    Walker car = server.spawn(new Walker());
    Prop radio = placed(0, 0, car);
    radio.setOwner(car);
    walker.setNetBase(car);
    alice.controllerOnServer().setKeptOnLogout(keptOnLogout);
    car.setNetPilot(alice.controllerOnServer());
    game.run(1);

    game.world.leave(alice);
    game.run(1);

    assertThat(walker.isDestroyed()).isEqualTo(!keptOnLogout);
    assertThat(List.of(car, radio)).noneMatch(Actor::isDestroyed);
    assertThat(car.netPilot()).isNull();
    assertThat(car.owner()).isNull();
    car.setNetPilot(bob.controllerOnServer());
    game.run(1);
    assertThat(bob.replicaOf(car).moves.submit(EAST, FRAME)).isTrue();
  }

  private Prop placed(double x, double y, Actor base) {
    Prop prop = new Prop();
    prop.setLocation(x, y, 0);
    prop.setNetBase(base);
    return server.spawn(prop);
  }

  private void sail() {
    double start = game.seconds();
    game.onTick =
        now -> {
          ferry.setLocation(3 * (now - start), 0, 0);
          ferry.setVelocity(new Vec3(3, 0, 0));
          ferry.setRotation(new Rotator(30 * (now - start), 0, 0));
        };
  }

  /** Has a walker stand on a platform while it is within 5 m of it along x. */
  private static void boardAt(Walker one, Actor platform, boolean declared) {
    if (declared) {
      one.moves.alsoRewind(platform);
    }
    one.afterStep =
        (move, seconds) ->
            one.setNetBase(
                Math.abs(one.location().x() - platform.location().x()) < 5 ? platform : null);
  }

  private long bytesToBobIn(double seconds) {
    long before = bob.link().bytesToClient();
    game.run(seconds);
    return bob.link().bytesToClient() - before;
  }
}
