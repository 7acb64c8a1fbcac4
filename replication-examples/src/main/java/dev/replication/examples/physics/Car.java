package dev.replication.examples.physics;

import dev.replication.Actor;
import dev.replication.Prediction;
import dev.replication.Quantize;
import dev.replication.Vec3;
import java.util.List;
import org.dyn4j.geometry.Geometry;

/** A vehicle. Its pilot predicts it, and keeps their hero. */
final class Car extends Actor {
  private static final double ACCELERATION = 9;
  private static final double TURNING_RADIUS = 3.5;

  record Drive(
      @Quantize(min = -1, max = 1, step = 0.05) double throttle,
      @Quantize(min = -1, max = 1, step = 0.05) double steering) {}

  final Prediction<Drive> drives = addComponent(new Prediction<>(Drive.class, this::step));
  private final RigidBody body = addComponent(new RigidBody());

  Car() {
    body.shape = Geometry.createRectangle(3.6, 1.9);
    body.damping = 1.2;
  }

  private void step(Drive drive, double seconds) {
    Vec3 forward = rotation().direction();
    double speed = velocity().dot(forward) + ACCELERATION * drive.throttle() * seconds;
    setVelocity(forward.times(speed));
    body.spin = drive.steering() * speed / TURNING_RADIUS;
    Engine.step(List.of(this), List.of(), seconds);
  }
}
