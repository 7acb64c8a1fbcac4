package dev.replication.internal.state;

import java.util.Arrays;

/**
 * Which actors have done nothing of late but move in a straight line. For them a connection's
 * update is known from this one flat array, without a visit to the actor.
 */
public final class SteadyMovers {
  private static final int LENGTH_BITS = 8;

  /** By actor index: the tick of its last change, and for how many ticks it was steady by then. */
  private long[] runs = new long[0];

  SteadyMovers() {}

  /**
   * Returns 0 if an actor's states from {@code sinceTick} to {@code tick} lie on one line. A number
   * rather than a boolean, so that a caller can combine it without a branch.
   */
  public long unsteadiness(int actorIndex, long sinceTick, long tick) {
    long run = actorIndex < runs.length ? runs[actorIndex] : 0;
    long spareTicks = (run & ((1 << LENGTH_BITS) - 1)) - (tick - sinceTick);
    return ((run >>> LENGTH_BITS) ^ tick) | (spareTicks >>> 63);
  }

  void set(int actorIndex, long sinceTick, long tick) {
    if (actorIndex >= runs.length) {
      runs = Arrays.copyOf(runs, actorIndex + actorIndex / 4 + 64);
    }
    runs[actorIndex] =
        (tick << LENGTH_BITS) | Math.min(tick - sinceTick, StateHistory.WINDOW_TICKS - 1);
  }
}
