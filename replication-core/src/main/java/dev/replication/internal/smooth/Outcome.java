package dev.replication.internal.smooth;

import dev.replication.Rotator;
import dev.replication.Vec3;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Movement;

/**
 * What the server tells a predicting client. The movement is exact, so that the client's steps
 * start from the very numbers that the server's do, whatever precision everyone else gets.
 *
 * @param lastInput the number of the newest input that has run or never will
 * @param inputFormat a digest of how the server reads inputs
 */
public record Outcome(
    long lastInput, int inputFormat, Vec3 location, Rotator rotation, Vec3 velocity) {
  static Outcome of(long lastInput, int inputFormat, ActorState actor) {
    Movement now = actor.movement();
    return new Outcome(lastInput, inputFormat, now.location(), now.rotation(), now.velocity());
  }

  void applyTo(ActorState actor) {
    actor.setLocation(location.x(), location.y(), location.z());
    actor.setRotation(rotation);
    actor.setVelocity(velocity);
  }

  /** Forgives the last bits, in which {@code Math} may differ between two machines. */
  boolean movesLike(Outcome other, double tolerance) {
    return location.distanceTo(other.location) <= tolerance
        && velocity.distanceTo(other.velocity) <= tolerance
        && Math.abs(rotation.yaw() - other.rotation.yaw()) <= 0.01
        && Math.abs(rotation.pitch() - other.rotation.pitch()) <= 0.01
        && Math.abs(rotation.roll() - other.rotation.roll()) <= 0.01;
  }
}
