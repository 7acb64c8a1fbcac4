package dev.replication;

import static dev.replication.SmoothGame.FRAME;
import static dev.replication.Walker.EAST;
import static dev.replication.Walker.STAND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Running the game's own code against a scene as a player saw it. */
class RewindTest extends WalkerScenario {
  private final LagCompensation lag = LagCompensation.of(server);
  private final Prop ferry = server.spawn(new Prop());
  private final Prop rider = server.spawn(new Prop());

  @BeforeEach
  void sail() {
    rider.setLocation(3, 0, 0);
    rider.setNetBase(ferry);
    lag.trackNumber(rider, "height");
    game.onTick =
        now -> {
          ferry.setLocation(4 * now, 0, 0);
          ferry.setVelocity(new Vec3(4, 0, 0));
          ferry.setRotation(new Rotator(40 * now, 0, 0));
          rider.height = (float) now;
        };
    game.run(2);
  }

  @Test
  void stepSeesActorsTheirBasesAndTheirNumbersAsTheShooterDid() {
    game.world.setConditions(SmoothGame.LINK.withLoss(0));
    Prop seen = alice.replicaOf(rider);
    Map<Long, Vec3> drawn = new HashMap<>();
    List<Double> misses = new ArrayList<>();
    Map<Actor, Vec3> engine = new HashMap<>();
    lag.onRewound(actor -> engine.put(actor, actor.location()));
    play(1, STAND);
    walker.afterStep =
        (move, seconds) -> {
          Duration time = walker.moves.renderTime();
          Vec3 rewound =
              lag.rewind(time, () -> engine.get(rider).plus(new Vec3(0, 0, rider.height)));
          if (drawn.containsKey(time.toMillis())) {
            misses.add(rewound.distanceTo(drawn.get(time.toMillis())));
          }
          assertThat(engine.get(rider)).isEqualTo(rider.location());
        };

    watch(1, STAND, () -> aliceSees.number(seen, "height"));
    game.run(
        3,
        () -> {
          Vec3 top =
              aliceSees.location(seen).plus(new Vec3(0, 0, aliceSees.number(seen, "height")));
          drawn.put(aliceSees.renderTime().toMillis(), top);
          mine.moves.submit(STAND, FRAME);
        });

    assertThat(misses).hasSizeGreaterThan(350).allMatch(miss -> miss < 0.02);
  }

  @Test
  void shooterStaysInThePresent() {
    lag.track(walker);
    List<Double> shifts = new ArrayList<>();
    walker.afterStep =
        (move, seconds) ->
            shifts.add(
                lag.rewind(walker.moves.renderTime(), walker::location)
                    .distanceTo(walker.location()));

    play(1, EAST);

    assertThat(shifts).containsOnly(0.0);
  }

  @Test
  void everythingIsPutBackExactlyEvenIfTheActionThrows() {
    Vec3 location = rider.location();
    float height = rider.height;
    Duration past = server.serverTime().minusMillis(300);

    assertThat(lag.rewind(past, () -> rider.height)).isCloseTo(height - 0.3f, within(0.04f));
    assertThatThrownBy(
            () ->
                lag.rewind(
                    past,
                    () -> {
                      throw new ArithmeticException();
                    }))
        .isInstanceOf(ArithmeticException.class);

    assertThat(rider.location()).isEqualTo(location);
    assertThat(rider.height).isEqualTo(height);
  }

  @Test
  void writeToThePastIsAnErrorThatNamesIt() {
    Duration past = server.serverTime().minusMillis(300);
    float height = rider.height;

    assertThatThrownBy(() -> lag.rewind(past, () -> rider.height -= 1))
        .hasMessageContainingAll("Prop.height", "Change it afterwards");
    assertThat(rider.height).isEqualTo(height);
  }

  @Test
  void actionMayDestroyWhatItHit() {
    Vec3 location = rider.location();

    lag.rewind(
        server.serverTime().minusMillis(300),
        () -> {
          ferry.destroy();
          return ferry;
        });
    game.onTick = now -> {};

    assertThat(rider.location().distanceTo(location)).isLessThan(1e-9);
    game.world.settle();
    game.world.assertConverged();
  }
}
