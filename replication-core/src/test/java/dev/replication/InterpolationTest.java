package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InterpolationTest {
  private static final NetTypes TYPES = NetTypes.of(Cart.class, Turret.class);
  private static final double SPEED = 100;
  private static final double FRAME_STEP = SPEED / 144;

  static class Turret extends ActorComponent {
    @Replicated float yaw;
  }

  static class Cart extends Actor {
    final Turret turret = addComponent(new Turret());
    @Replicated int fuel;
    @Replicated String name = "";
  }

  private final SmoothGame game = new SmoothGame(TYPES);
  private final Interpolation smooth = Interpolation.of(game.player.client());
  private final Cart cart = game.server.spawn(new Cart());

  @AfterEach
  void close() {
    game.close();
  }

  @ParameterizedTest
  @CsvSource({"1000,false", "1000,true", "10,false", "10,true", "2,true"})
  void steadyMoverNeverStepsBackOrByTwiceItsMeanStep(double hertz, boolean hasVelocity) {
    cart.setNetUpdateFrequency(hertz);
    cart.setVelocity(new Vec3(hasVelocity ? SPEED : 0, 0, 0));
    drive();
    cart.setAlwaysRelevant(true);
    game.run(4);

    DoubleSummaryStatistics steps = steps(draw(60, this::drawnX));

    assertThat(steps.getAverage()).isCloseTo(FRAME_STEP, within(0.02));
    assertThat(steps.getMin()).isNotNegative();
    assertThat(steps.getMax()).isLessThanOrEqualTo(2 * steps.getAverage());
  }

  @Test
  void delayFollowsJitter() {
    drive();
    game.world.setConditions(SmoothGame.LINK.withJitter(Duration.ZERO));
    game.run(6);
    double calm = delay();
    game.world.setConditions(SmoothGame.LINK.withJitter(Duration.ofMillis(120)));
    game.run(6);
    double rough = delay();
    game.world.setConditions(SmoothGame.LINK.withJitter(Duration.ZERO));
    game.run(6);

    assertThat(calm).isBetween(0.13, 0.16);
    assertThat(rough - calm).isBetween(0.08, 0.13);
    assertThat(delay()).isCloseTo(calm, within(0.01));
    assertThat(smooth.renderTime()).isLessThan(game.player.client().serverTime());
  }

  @Test
  void slowActorDoesNotDelayTheOthers() {
    Cart slow = game.server.spawn(new Cart());
    slow.setNetUpdateFrequency(2);
    game.onTick = now -> List.of(cart, slow).forEach(each -> each.setLocation(SPEED * now, 0, 0));
    game.run(6);

    double expected = SPEED * smooth.renderTime().toNanos() / 1e9;
    assertThat(drawnX()).isCloseTo(expected, within(1.0));
    assertThat(smooth.location(game.player.replicaOf(slow)).x()).isLessThan(expected - SPEED / 2);
  }

  @Test
  void anglesTakeTheShortWay() {
    game.onTick =
        now -> {
          cart.setRotation(new Rotator(200 * now % 360, 0, 0));
          cart.turret.yaw = (float) (200 * now % 360);
        };
    game.run(2);
    List<DoubleSupplier> angles =
        List.of(
            () -> smooth.rotation(replica()).yaw(), () -> smooth.angle(replica().turret, "yaw"));

    for (DoubleSupplier angle : angles) {
      List<Double> drawn = draw(5, angle);
      double turned = 0;
      for (int i = 1; i < drawn.size(); i++) {
        double turn = Math.IEEEremainder(drawn.get(i) - drawn.get(i - 1), 360);
        assertThat(turn).isBetween(-1e-9, 3.0);
        turned += turn;
      }
      assertThat(turned).isCloseTo(1000, within(30.0));
    }
  }

  @Test
  void chosenFieldIsReadAtTheRenderTime() {
    game.onTick = now -> cart.fuel = (int) (1000 * now);
    game.run(2);
    draw(1, () -> smooth.number(replica(), "fuel"));

    assertThat(smooth.number(replica(), "fuel"))
        .isCloseTo((double) smooth.renderTime().toMillis(), within(5.0));
    assertThatThrownBy(() -> smooth.number(replica(), "name"))
        .hasMessageContaining("Cart.name cannot be interpolated");
  }

  @Test
  void teleportDoesNotSlide() {
    cart.setVelocity(new Vec3(SPEED, 0, 0));
    game.onTick = now -> cart.setLocation(SPEED * now, cart.location().y(), 0);
    game.run(1);

    for (int jump = 1; jump <= 40; jump++) {
      double from = cart.location().y();
      cart.netTeleport(new Vec3(cart.location().x(), from + 50, 0));

      assertThat(draw(0.7, () -> smooth.location(replica()).y()))
          .containsOnly(from, from + 50)
          .isSorted();
    }
  }

  @Test
  void startAfterARestDoesNotJumpAndAStopDoesNotOvershoot() {
    game.run(1);
    for (double rest : new double[] {20, 0.2, 0.5, 3}) {
      List<Double> drawn = draw(rest, this::drawnX);
      game.onTick = now -> cart.setLocation(cart.location().x() + SPEED / 30, 0, 0);
      drawn.addAll(draw(1, this::drawnX));
      game.onTick = now -> {};

      assertThat(steps(drawn).getMin()).isNotNegative();
      assertThat(steps(drawn).getMax()).isLessThanOrEqualTo(2 * FRAME_STEP);
    }
    assertThat(draw(1, this::drawnX)).isSorted().last().isEqualTo(replica().location().x());
  }

  @Test
  void extrapolationIsBoundedAndThenTakenBack() {
    cart.setVelocity(new Vec3(SPEED, 0, 0));
    smooth.setMaxExtrapolation(Duration.ofMillis(80));
    drive();
    game.run(2);
    game.world.setConditions(SmoothGame.LINK.withLoss(1));

    List<Double> drawn = draw(3, this::drawnX);

    double known = replica().location().x();
    assertThat(drawn.stream().mapToDouble(x -> x).max().orElseThrow() - known)
        .isCloseTo(SPEED * 0.08, within(0.3));
    assertThat(drawnX()).isEqualTo(known);
  }

  @Test
  void actorThatTheClientMovesItselfIsDrawnWhereItIs() {
    cart.setReplicatesMovement(false);
    game.run(1);

    replica().setLocation(7, 0, 0);

    assertThat(drawnX()).isEqualTo(7);
  }

  @Test
  void switchedOffItGivesTheNewestState() {
    drive();
    game.run(2);
    assertThat(drawnX()).isLessThan(replica().location().x());

    smooth.setEnabled(false);

    assertThat(drawnX()).isEqualTo(replica().location().x());
    assertThat(SPEED * smooth.renderTime().toMillis() / 1000).isCloseTo(drawnX(), within(0.2));
  }

  @Test
  void replayIsSmoothAtAnySpeedStillWhenPausedAndExactAfterASeek(@TempDir Path folder)
      throws IOException {
    Path file = folder.resolve("drive.replay");
    drive();
    game.run(1);
    Recording recording = game.server.record(file);
    game.run(12);
    recording.close();

    Replay replay = Replay.open(file);
    replay.setPaused(true);
    try (NetClient viewer = NetDriver.client(TYPES).onError(game.errors::add).play(replay)) {
      Interpolation played = Interpolation.of(viewer);
      DoubleSupplier x = () -> played.location(viewer.actors(Cart.class).get(0)).x();
      for (int seekSeconds : new int[] {6, 1}) {
        replay.seek(Duration.ofSeconds(seekSeconds));
        viewer.tickFlush();
        assertThat(x.getAsDouble()).isEqualTo(viewer.actors(Cart.class).get(0).location().x());
        play(replay, viewer, 1, x);

        for (double speed : new double[] {0.25, 1, 4, 0}) {
          DoubleSummaryStatistics steps = steps(play(replay, viewer, speed, x));
          assertThat(steps.getMin()).isGreaterThanOrEqualTo(0.8 * speed * FRAME_STEP);
          assertThat(steps.getMax()).isLessThanOrEqualTo(1.2 * speed * FRAME_STEP);
        }
      }
    }
  }

  private static List<Double> play(
      Replay replay, NetClient viewer, double speed, DoubleSupplier x) {
    List<Double> drawn = new ArrayList<>();
    for (int frame = 0; frame < 100; frame++) {
      replay.advance(Duration.ofNanos((long) (speed * SmoothGame.FRAME.toNanos())));
      viewer.tickFlush();
      drawn.add(x.getAsDouble());
    }
    return drawn;
  }

  private void drive() {
    game.onTick = now -> cart.setLocation(SPEED * now, 0, 0);
  }

  private double delay() {
    return game.seconds() - smooth.renderTime().toNanos() / 1e9;
  }

  private Cart replica() {
    return game.player.replicaOf(cart);
  }

  private double drawnX() {
    return smooth.location(replica()).x();
  }

  private List<Double> draw(double seconds, DoubleSupplier value) {
    List<Double> drawn = new ArrayList<>();
    game.run(seconds, () -> drawn.add(value.getAsDouble()));
    return drawn;
  }

  private static DoubleSummaryStatistics steps(List<Double> drawn) {
    return IntStream.range(1, drawn.size())
        .mapToDouble(i -> drawn.get(i) - drawn.get(i - 1))
        .summaryStatistics();
  }
}
