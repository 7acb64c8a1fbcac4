package dev.replication.examples.soak;

import dev.replication.Actor;
import dev.replication.Rotator;
import dev.replication.Vec3;

/** An actor's movement. */
record Pose(Vec3 location, Rotator rotation, Vec3 velocity) {
  static final Pose ZERO = new Pose(Vec3.ZERO, Rotator.ZERO, Vec3.ZERO);

  /** Half of the default precision. */
  private static final double DISTANCE_ERROR = 0.005;

  private static final double ANGLE_ERROR = 0.01;

  static Pose of(Actor actor) {
    return new Pose(actor.location(), actor.rotation(), actor.velocity());
  }

  /** Returns whether {@code seen} is this pose, within the promised precision. */
  boolean arrivesAs(Pose seen) {
    return isNear(location, seen.location)
        && isNear(velocity, seen.velocity)
        && isNear(rotation.yaw(), seen.rotation.yaw(), ANGLE_ERROR)
        && isNear(rotation.pitch(), seen.rotation.pitch(), ANGLE_ERROR)
        && isNear(rotation.roll(), seen.rotation.roll(), ANGLE_ERROR);
  }

  private static boolean isNear(Vec3 sent, Vec3 seen) {
    return isNear(sent.x(), seen.x(), DISTANCE_ERROR)
        && isNear(sent.y(), seen.y(), DISTANCE_ERROR)
        && isNear(sent.z(), seen.z(), DISTANCE_ERROR);
  }

  private static boolean isNear(double sent, double seen, double error) {
    return Math.abs(sent - seen) <= error + 4 * Math.ulp(Math.max(1, Math.abs(sent)));
  }
}
