package dev.replication.internal.client;

import dev.replication.internal.smooth.SmoothPlay;
import org.jspecify.annotations.Nullable;

/** A client's estimate of the server's time, from the times in its packets. */
final class ServerClock {

  /** A packet is only ever late, so one that suggests a later time is believed more readily. */
  private static final int STEPS_FORWARD = 2;

  private static final int STEPS_BACK = 32;

  private @Nullable SmoothPlay listener;
  private long lastServerMillis;
  private long lastArrivedNanos;
  private boolean hasSample;
  private long offsetNanos;
  private long lastReadingNanos;

  /**
   * Names the listener, and tells it of the last sample, as an idle server is slow to send more.
   */
  void setListener(SmoothPlay listener) {
    this.listener = listener;
    if (hasSample) {
      listener.timeArrived(lastServerMillis, lastArrivedNanos);
    }
  }

  void sample(long serverMillis, long arrivedNanos) {
    lastServerMillis = serverMillis;
    lastArrivedNanos = arrivedNanos;
    if (listener != null) {
      listener.timeArrived(serverMillis, arrivedNanos);
    }
    long error = serverMillis * 1_000_000 - arrivedNanos - offsetNanos;
    offsetNanos += !hasSample ? error : error / (error > 0 ? STEPS_FORWARD : STEPS_BACK);
    hasSample = true;
  }

  /** Returns the estimate, which is 0 before the first sample and never goes back. */
  long read(long nowNanos, long roundTripNanos) {
    if (hasSample) {
      lastReadingNanos = Math.max(lastReadingNanos, nowNanos + offsetNanos + roundTripNanos / 2);
    }
    return lastReadingNanos;
  }
}
