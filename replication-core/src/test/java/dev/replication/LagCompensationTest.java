package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LagCompensationTest {
  private static final double SPEED = 300;

  /** The target covers this in 33 ms. */
  private static final double RADIUS = 10;

  record Shot(Vec3 aim) {}

  static class Target extends Actor {}

  static class Shooter extends Pawn {
    final Prediction<Shot> shots = addComponent(new Prediction<>(Shot.class, this::step));
    Consumer<Shot> judge = shot -> {};

    void step(Shot shot, double seconds) {
      judge.accept(shot);
    }
  }

  private final SmoothGame game =
      new SmoothGame(NetTypes.of(Target.class, Shooter.class, Prediction.class));
  private final LagCompensation lag = LagCompensation.of(game.server);
  private final Target target = game.server.spawn(new Target());

  @AfterEach
  void close() {
    game.close();
  }

  @ParameterizedTest
  @ValueSource(doubles = {1000, 10})
  void shotsAtTheDrawnPositionHit(double hertz) {
    Interpolation smooth = Interpolation.of(game.player.client());
    Shooter shooter = game.server.spawn(new Shooter());
    game.player.controllerOnServer().possess(shooter);
    target.setNetUpdateFrequency(hertz);
    lag.setMaxRewind(Duration.ofMillis(hertz < 30 ? 700 : 500));
    lag.track(target);
    game.onTick = now -> target.setLocation(SPEED * Math.cos(now), SPEED * Math.sin(now), 0);
    List<Double> misses = new ArrayList<>();
    shooter.judge =
        shot -> {
          misses.add(shot.aim().distanceTo(lag.location(target, shooter.shots.renderTime())));
          assertThat(shot.aim().distanceTo(target.location())).isGreaterThan(RADIUS);
        };
    game.run(2);

    Prediction<Shot> shots = game.player.replicaOf(shooter).shots;
    Target seen = game.player.replicaOf(target);
    game.run(30, () -> shots.submit(new Shot(smooth.location(seen)), SmoothGame.FRAME));

    assertThat(misses).hasSizeGreaterThan(4000);
    assertThat((double) misses.stream().filter(miss -> miss <= RADIUS).count() / misses.size())
        .isGreaterThanOrEqualTo(0.99);
  }

  @Test
  void clientCannotReachPastTheBoundOrIntoTheFuture() {
    lag.setMaxRewind(Duration.ofMillis(200));
    lag.track(target);
    game.onTick = now -> target.setLocation(SPEED * now, 0, 0);
    game.run(3);

    for (long claim : new long[] {Long.MIN_VALUE, 0, 2}) {
      assertThat(lag.location(target, Duration.ofSeconds(claim)).x())
          .isCloseTo(SPEED * (game.seconds() - 0.2), within(0.5));
    }
    assertThat(lag.location(target, Duration.ofSeconds(Long.MAX_VALUE)).x())
        .isCloseTo(target.location().x(), within(0.01));
  }

  @Test
  void rewindDoesNotSlideAcrossATeleport() {
    lag.track(target);
    game.run(1);
    target.netTeleport(new Vec3(900, 0, 0));
    game.run(0.2);

    List<Double> seen = new ArrayList<>();
    for (int ago = 400; ago >= 0; ago--) {
      seen.add(lag.location(target, game.server.serverTime().minusMillis(ago)).x());
    }

    assertThat(seen).containsOnly(0.0, 900.0).isSorted();
  }

  @Test
  void mistakesAreExplained() {
    assertThatThrownBy(() -> lag.location(target, Duration.ZERO))
        .hasMessageContaining("Call LagCompensation.track");
    assertThatThrownBy(() -> lag.track(new Target())).hasMessageContaining("was not spawned");
    assertThatThrownBy(() -> lag.setMaxRewind(Duration.ofMinutes(1)))
        .hasMessageContaining("maxRewind must be between");
  }
}
