package dev.replication.internal.snapshot;

import dev.replication.internal.world.StateLayout;

/**
 * Where both ends expect an actor to be. Every number in here stays below 2^53, so that a client
 * whose numbers are doubles gets the same result.
 */
public final class Motion {
  /** A baseline is never older than this. */
  public static final long MAX_MICROS = 1 << 22;

  /** The hidden rate counts steps a tick in units of this many parts. */
  public static final int RATE_PARTS = 16;

  private static final long MAX_RATE = 1 << 29;
  private static final int PREDICTED_BITS = 50;
  private static final int RATE = StateLayout.RATE_COLUMN;
  private static final int VELOCITY = StateLayout.VELOCITY * StateLayout.AXES;

  private Motion() {}

  /** Returns whether a vector is small enough to be predicted, and to be predicted from. */
  static boolean isPredictable(long x, long y, long z) {
    return (Math.abs(x) | Math.abs(y) | Math.abs(z)) >>> PREDICTED_BITS == 0;
  }

  /** Returns a rate, or 0 if it is too large to use. */
  static long usableRate(long rate) {
    return rate > -MAX_RATE && rate < MAX_RATE ? rate : 0;
  }

  /**
   * Returns how far an actor is expected to have gone along an axis between two states. Each state
   * accounts for half of the way: by its hidden rate if it has one, and else by its velocity.
   *
   * @param from where the columns of the older state start in {@code older}
   * @param to where those of the newer start in {@code newer}
   * @param velocityScale how many steps of the location a step of the velocity is
   */
  public static long travel(
      long[] older,
      int from,
      long[] newer,
      int to,
      int axis,
      long ticks,
      long micros,
      double velocityScale) {
    long perTick = usableRate(older[from + RATE + axis]) + usableRate(newer[to + RATE + axis]);
    long perSecond =
        speed(older, from, axis, velocityScale) + speed(newer, to, axis, velocityScale);
    return Math.floorDiv(perTick * ticks + RATE_PARTS, 2L * RATE_PARTS)
        + Math.floorDiv(perSecond * micros + 1_000_000, 2_000_000L);
  }

  private static long speed(long[] cells, int state, int axis, double velocityScale) {
    boolean hasRate =
        (cells[state + RATE] | cells[state + RATE + 1] | cells[state + RATE + 2]) != 0;
    return hasRate ? 0 : usableRate((long) (cells[state + VELOCITY + axis] * velocityScale));
  }
}
