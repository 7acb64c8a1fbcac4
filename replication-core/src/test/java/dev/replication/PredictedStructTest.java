package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PredictedStructTest {
  record Throttle(double push) {}

  static class Motor {
    @Quantize(min = 0, max = 1_000, step = 0.1)
    double speed;

    @Quantize(min = 0, max = 10, step = 0.5)
    double gearing = 1.3;
  }

  static class Tank extends ActorComponent {
    @Replicated
    @Quantize(min = 0, max = 100, step = 0.1)
    double fuel = 100;

    @Replicated(condition = RepCondition.SKIP_OWNER)
    @Quantize(min = 0, max = 100, step = 1)
    double secret;
  }

  private static final NetTypes TYPES = NetTypes.of(Car.class, Tank.class, Prediction.class);

  static class Car extends Pawn {
    final Prediction<Throttle> moves = addComponent(new Prediction<>(Throttle.class, this::step));
    @Replicated final Motor motor = new Motor();

    @Replicated
    @Quantize(min = -1_000, max = 1_000, step = 0.1)
    Vec3 drift = Vec3.ZERO;

    final Tank tank = addComponent(new Tank());

    @Replicated
    @Quantize(min = 0, max = 100, step = 1)
    float[] wear = new float[2];

    @Replicated
    @Quantize(min = 0, max = 100, step = 1)
    List<Double> heat = new ArrayList<>(List.of(0.0));

    Car() {
      moves.whenIdle(last -> null); // It would roll on.
    }

    void step(Throttle throttle, double seconds) {
      motor.speed += throttle.push() * motor.gearing * seconds;
      drift = drift.plus(new Vec3(0, throttle.push() * seconds, 0));
      tank.fuel -= 4 * seconds;
      wear[1] += (float) (2 * seconds);
      heat.set(0, heat.get(0) + 3 * seconds);
      setVelocity(new Vec3(tank.fuel, wear[1], heat.get(0)));
      setLocation(location().plus(drift.plus(new Vec3(motor.speed, 0, 0)).times(seconds)));
    }
  }

  @Test
  void quantizedMembersCauseNoCorrectionAndThoseNotWrittenStayExact() {
    try (SmoothGame game = new SmoothGame(TYPES)) {
      Car car = game.server.spawn(new Car());
      game.player.controllerOnServer().possess(car);
      game.run(1);
      Car mine = game.player.replicaOf(car);

      game.run(5, () -> mine.moves.submit(new Throttle(37), SmoothGame.FRAME));
      game.run(1);

      assertThat(mine.moves.corrections()).isZero();
      assertThat(car.location()).isEqualTo(mine.location());
      assertThat(car.motor.speed).isGreaterThan(200);
      assertThat(car.motor.gearing).isEqualTo(1.3);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 10})
  void quantizedStateDoesNotDependOnTheFrameRate(int inputsPerFrame) {
    try (SmoothGame game = new SmoothGame(TYPES)) {
      Car car = game.server.spawn(new Car());
      car.tank.secret = 0.3;
      game.player.controllerOnServer().possess(car);
      game.run(1);
      Car mine = game.player.replicaOf(car);
      Duration each = SmoothGame.FRAME.dividedBy(inputsPerFrame);

      game.run(
          5,
          () -> {
            for (int i = 0; i < inputsPerFrame; i++) {
              mine.moves.submit(new Throttle(1), each);
            }
          });
      game.run(1);

      assertThat(car.tank.fuel).isCloseTo(80, within(0.05)).isEqualTo(mine.tank.fuel);
      assertThat(car.wear[1]).isCloseTo(10, within(0.05f)).isEqualTo(mine.wear[1]);
      assertThat(car.heat.get(0)).isCloseTo(15, within(0.05)).isEqualTo(mine.heat.get(0));
      assertThat(car.motor.speed).isCloseTo(6.5, within(0.05)).isEqualTo(mine.motor.speed);
      assertThat(mine.moves.corrections()).isZero();
      assertThat(mine.tank.secret).isZero();
    }
  }
}
