package dev.replication.internal.smooth;

import dev.replication.Rotator;
import dev.replication.Vec3;
import dev.replication.internal.world.MovementPrecision;
import dev.replication.internal.world.Pose;
import dev.replication.internal.world.Relations;
import org.jspecify.annotations.Nullable;

/**
 * One state of a {@link Track}.
 *
 * @param leadNanos how far the pose is ahead of its tick's time; see {@link InputQueue}
 * @param base what the pose is relative to
 * @param teleports the actor's count of them
 * @param speed the length of its velocity; with none, it is not carried on if the next is late
 */
record State(
    long tick,
    long serverNanos,
    long leadNanos,
    Pose pose,
    Relations.@Nullable Base base,
    int teleports,
    double speed,
    boolean throttled) {

  /** Makes an actor's state from the nine words of its movement, as they travel. */
  static State ofMovement(
      long tick,
      long serverNanos,
      long leadNanos,
      long[] words,
      MovementPrecision precision,
      Relations.@Nullable Base base,
      int teleports,
      boolean throttled) {
    double speed =
        new Vec3((double) words[6], (double) words[7], (double) words[8]).length()
            * precision.velocity().size();
    Pose pose = Pose.restore(precision, words);
    return new State(tick, serverNanos, leadNanos, pose, base, teleports, speed, throttled);
  }

  /** Makes the state of a number, which blends as a location's x does, or an angle as a yaw. */
  static State ofNumber(long tick, long nanos, double number, boolean angle, boolean throttled) {
    Pose pose =
        angle
            ? new Pose(Vec3.ZERO, new Rotator(number, 0, 0))
            : new Pose(new Vec3(number, 0, 0), Rotator.ZERO);
    return new State(tick, nanos, 0, pose, null, 0, 0, throttled);
  }

  static double numberOf(Pose pose, boolean angle) {
    return angle ? pose.rotation().yaw() : pose.location().x();
  }

  static long guidOf(Relations.@Nullable Base base) {
    return base == null ? 0 : base.guid();
  }

  /** Returns the time that the pose belongs to. */
  long nanos() {
    return serverNanos + leadNanos;
  }

  /** Returns whether a blend may lead from this state to another. */
  boolean leadsTo(State next) {
    return teleports == next.teleports && guidOf(base) == guidOf(next.base);
  }

  double distanceTo(State other) {
    return pose.location().distanceTo(other.pose.location());
  }

  /** Returns this state as one that has held since a time. */
  State restingAt(long nanos) {
    return new State(tick, nanos, 0, pose, base, teleports, 0, throttled);
  }
}
