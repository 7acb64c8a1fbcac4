package dev.replication.internal.smooth;

import java.util.Arrays;

/** How often something changes while it is not at rest, and the delay that this calls for. */
final class UpdateRate {
  /** A longer silence is a rest. */
  private static final long MAX_INTERVAL_NANOS = 220_000_000;

  /** The same for an actor that is known to be throttled, or to be moving all the while. */
  private static final long MAX_KNOWN_INTERVAL_NANOS = 1_100_000_000;

  /** A lost state is sent again after about this long, however rarely the actor updates. */
  private static final long RESEND_NANOS = 200_000_000;

  private static final int WINDOW = 5;

  /** For each recent interval, how much longer it was than one tick. */
  private final long[] waits = new long[WINDOW];

  private long count;
  private long waitNanos;
  private long lastWaitNanos;

  void changedAfter(long ticks, long nanos, boolean knownToMove) {
    if (ticks <= 0 || nanos > (knownToMove ? MAX_KNOWN_INTERVAL_NANOS : MAX_INTERVAL_NANOS)) {
      return;
    }
    long wait = nanos - nanos / ticks;
    // A resent state makes one interval long and the next short, so the two are judged together.
    long evened = Math.min(waitNanos, (wait + lastWaitNanos) / 2);
    lastWaitNanos = wait;
    waits[(int) (count++ % WINDOW)] = Math.max(wait, evened);
    if (count >= 2) {
      // The second shortest: losses and rests lengthen intervals, and a forced update shortens one.
      long[] sorted = Arrays.copyOf(waits, (int) Math.min(count, WINDOW));
      Arrays.sort(sorted);
      waitNanos = count == 2 ? sorted[0] : sorted[1];
    }
  }

  /** Returns how much longer than one tick the usual interval is. */
  long waitNanos() {
    return waitNanos;
  }

  /** Returns how much further behind to draw this than what changes in every tick. */
  long extraDelayNanos() {
    return waitNanos + Math.min(waitNanos, RESEND_NANOS);
  }
}
