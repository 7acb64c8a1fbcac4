package dev.replication.internal.smooth;

import java.util.Arrays;

/**
 * The server time that a client draws. It stays far enough behind that the next state has nearly
 * always arrived, and gets there by running a little fast or slow.
 */
final class RenderClock {
  /** One tick to have a state on either side, and one to ride out a lost packet. */
  static final int TICKS_BEHIND = 2;

  private static final int WINDOW = 64;
  private static final long MAX_JITTER_NANOS = 250_000_000;
  private static final long MAX_TICK_NANOS = 250_000_000;
  private static final long JUMP_NANOS = 500_000_000;
  private static final double SETTLING_NANOS = 500e6;
  private static final double MAX_SLEW = 0.1;

  /** Beyond this many ticks of silence, the time of arrival is the better guess at a tick's. */
  private static final int MAX_TICKS_AHEAD = 8;

  /** For each recent payload, its server time less the local time at which it arrived. */
  private final long[] offsets = new long[WINDOW];

  private long arrivals;
  private long promptOffset;
  private long lateOffset;
  private long newestTick;
  private long newestNanos;
  private long tickNanos = 1_000_000_000 / 30;
  private int tickSamples;
  private boolean running;
  private long localNanos;
  private long renderNanos;

  void arrived(long tick, long serverNanos, long arrivedNanos) {
    if (tick > newestTick) {
      if (newestTick > 0 && serverNanos >= newestNanos) {
        long sample = Math.min(MAX_TICK_NANOS, (serverNanos - newestNanos) / (tick - newestTick));
        tickSamples = Math.min(16, tickSamples + 1);
        tickNanos += (sample - tickNanos) / tickSamples;
      }
      newestTick = tick;
      newestNanos = serverNanos;
    }
    offsets[(int) (arrivals++ % WINDOW)] = serverNanos - arrivedNanos;
    long[] sorted = Arrays.copyOf(offsets, (int) Math.min(arrivals, WINDOW));
    Arrays.sort(sorted);
    promptOffset = sorted[sorted.length - 1];
    lateOffset = Math.max(sorted[sorted.length / 32], promptOffset - MAX_JITTER_NANOS);
  }

  /** Moves on to a frame, and returns whether that took a jump, which makes history useless. */
  boolean advance(long nowNanos) {
    long elapsed = nowNanos - localNanos;
    localNanos = nowNanos;
    if (arrivals == 0) {
      return false;
    }
    long target = nowNanos + lateOffset - TICKS_BEHIND * tickNanos;
    long error = target - (renderNanos + elapsed);
    if (!running || error > JUMP_NANOS) {
      running = true;
      renderNanos = target;
      return true;
    }
    double slowest = error < -JUMP_NANOS ? -0.5 : -MAX_SLEW;
    double slew = error / Math.max(SETTLING_NANOS, (double) elapsed);
    renderNanos += (long) (elapsed * (1 + Math.max(slowest, Math.min(MAX_SLEW, slew))));
    return false;
  }

  /** Forgets the time, after a seek in a replay. */
  void reset() {
    arrivals = 0;
    newestTick = 0;
    running = false;
  }

  boolean isRunning() {
    return running;
  }

  long renderNanos() {
    return renderNanos;
  }

  /** Guesses the time of a tick, for a state that came by a reliable lane and so without one. */
  long estimate(long tick, long nowNanos) {
    return newestTick == 0 || tick - newestTick > MAX_TICKS_AHEAD
        ? nowNanos + promptOffset
        : newestNanos + (tick - newestTick) * tickNanos;
  }
}
