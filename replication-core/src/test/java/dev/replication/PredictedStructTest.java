package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PredictedStructTest {
  record Throttle(double push) {}

  static class Motor {
    @Quantize(min = 0, max = 1_000, step = 0.1)
    double speed;

    @Quantize(min = 0, max = 10, step = 0.5)
    double gearing = 1.3;
  }

  static class Car extends Pawn {
    final Prediction<Throttle> moves = addComponent(new Prediction<>(Throttle.class, this::step));
    @Replicated final Motor motor = new Motor();

    @Replicated
    @Quantize(min = -1_000, max = 1_000, step = 0.1)
    Vec3 drift = Vec3.ZERO;

    void step(Throttle throttle, double seconds) {
      motor.speed += throttle.push() * motor.gearing * seconds;
      drift = drift.plus(new Vec3(0, throttle.push() * seconds, 0));
      setLocation(location().plus(drift.plus(new Vec3(motor.speed, 0, 0)).times(seconds)));
    }
  }

  @Test
  void quantizedMembersCauseNoCorrectionAndThoseNotWrittenStayExact() {
    try (SmoothGame game = new SmoothGame(NetTypes.of(Car.class, Prediction.class))) {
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
}
