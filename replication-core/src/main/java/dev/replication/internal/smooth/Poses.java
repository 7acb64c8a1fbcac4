package dev.replication.internal.smooth;

import dev.replication.Rotator;
import dev.replication.Vec3;
import dev.replication.internal.world.MovementPrecision;

/** Location and rotation as the six values of a {@link Track}. */
final class Poses {
  static final int FIRST_ANGLE = 3;

  private Poses() {}

  /** Makes a state from the nine words of movement, as they travel. */
  static Track.State state(
      long tick, long serverNanos, long[] words, MovementPrecision precision, int teleports) {
    double[] values = new double[2 * FIRST_ANGLE];
    for (int i = 0; i < values.length; i++) {
      values[i] =
          i < FIRST_ANGLE
              ? precision.location().restore(words[i])
              : precision.rotation().restore(words[i]);
    }
    boolean hasVelocity = (words[6] | words[7] | words[8]) != 0;
    return new Track.State(tick, serverNanos, values, teleports, hasVelocity);
  }

  static Vec3 location(double[] values) {
    return new Vec3(values[0], values[1], values[2]);
  }

  static Rotator rotation(double[] values) {
    return new Rotator(values[3], values[4], values[5]);
  }
}
