package dev.replication.internal.smooth;

import dev.replication.Vec3;
import dev.replication.internal.world.Pose;
import dev.replication.internal.world.Quaternion;

/** The gap between where an actor was drawn and where it belongs, which closes evenly. */
record Fade(Vec3 offset, Quaternion turn, long startNanos, long endNanos) {
  /** Returns the fade that shows {@code from} at first, and {@code to} in the end. */
  static Fade between(Pose from, Pose to, long startNanos, long endNanos) {
    return new Fade(from.location().minus(to.location()), to.turnTo(from), startNanos, endNanos);
  }

  Pose applyTo(Pose pose, long nowNanos) {
    if (nowNanos - endNanos >= 0) {
      return pose;
    }
    double left = Math.min(1, (double) (endNanos - nowNanos) / (endNanos - startNanos));
    return new Pose(
        pose.location().plus(offset.times(left)),
        turn.scaled(left).times(Quaternion.of(pose.rotation())).anglesNear(pose.rotation()));
  }
}
