package dev.replication.internal.client;

import dev.replication.internal.smooth.SmoothPlay;
import org.jspecify.annotations.Nullable;

/**
 * A client's estimate of the server's time: the promptest time that it was told, plus half of the
 * least round trip, as in NTP.
 *
 * <p>A stall, a queue or a longer route only makes samples late, and the offset between the two
 * clocks is the same as before. So the best samples are kept, and wear off only as fast as clocks
 * drift. A shorter route improves both, but not at the same moment, so they are added up only once
 * each has been measured anew.
 */
final class ServerClock {
  /** Clocks drift by less than one part in this many. */
  private static final int DRIFT = 1_000;

  /** A contradiction beyond this is not the server's work on a frame, but a clock that stood. */
  private static final long STEP_NANOS = 100_000_000;

  private static final long UNKNOWN = Long.MAX_VALUE / 2;

  private @Nullable SmoothPlay listener;
  private long lastServerNanos;
  private long lastArrivedNanos;
  private boolean hasSample;

  /** The greatest server time less its time of arrival. The true offset is no less. */
  private long promptNanos;

  private long minRttNanos = UNKNOWN;
  private long latestRttNanos = UNKNOWN;
  private long latestRttAtNanos;
  private boolean timeIsNew;
  private boolean rttIsNew;
  private long offsetNanos;
  private long lastReadingNanos;

  /**
   * Names the listener, and tells it of the last sample, as an idle server is slow to send more.
   */
  void setListener(SmoothPlay listener) {
    this.listener = listener;
    if (hasSample) {
      listener.timeArrived(lastServerNanos, lastArrivedNanos);
    }
  }

  void sample(long serverNanos, long arrivedNanos) {
    long sample = serverNanos - arrivedNanos;
    if (!hasSample) {
      promptNanos = sample;
      offsetNanos = sample;
    } else if (arrivedNanos == latestRttAtNanos
        && sample + latestRttNanos + STEP_NANOS < promptNanos) {
      // A time cannot be later than the round trip of the packet that brought it.
      promptNanos = sample;
      minRttNanos = latestRttNanos;
    } else {
      long agedNanos = Math.max(0, arrivedNanos - lastArrivedNanos) / DRIFT;
      promptNanos = Math.max(promptNanos - agedNanos, sample);
    }
    hasSample = true;
    timeIsNew = true;
    lastServerNanos = serverNanos;
    lastArrivedNanos = arrivedNanos;
    estimate();
    if (listener != null) {
      listener.timeArrived(serverNanos, arrivedNanos);
    }
  }

  void roundTrip(long rttNanos, long arrivedNanos) {
    long agedNanos = 2 * Math.max(0, arrivedNanos - latestRttAtNanos) / DRIFT;
    minRttNanos = Math.min(minRttNanos + agedNanos, rttNanos);
    latestRttNanos = rttNanos;
    latestRttAtNanos = arrivedNanos;
    rttIsNew = true;
    estimate();
  }

  /** Returns the estimate, which is 0 before the first sample and never goes back. */
  long read(long nowNanos) {
    if (hasSample) {
      lastReadingNanos = Math.max(lastReadingNanos, nowNanos + Math.max(offsetNanos, promptNanos));
    }
    return lastReadingNanos;
  }

  private void estimate() {
    if (timeIsNew && rttIsNew) {
      offsetNanos = promptNanos + minRttNanos / 2;
      timeIsNew = false;
      rttIsNew = false;
    }
  }
}
