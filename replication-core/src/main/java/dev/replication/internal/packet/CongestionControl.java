package dev.replication.internal.packet;

/**
 * Lowers the rate when a queue builds on the path. It looks at delay alone, so neither random loss
 * nor an outage lowers it.
 *
 * <p>A queue shows as a window of round trips that all exceed the path's own. The rate at which
 * bytes were delivered meanwhile is the path's capacity, so the link sends below that until the
 * queue has drained, resumes just under it, and then grows, slowly at first.
 *
 * <p>A path that merely became longer looks the same, but sending less does not shorten it. When
 * two cuts in a row change nothing, the new delay is taken as the path's own and the rate restored.
 */
final class CongestionControl {
  private static final double MIN_BYTES_PER_SECOND = 2_000;
  private static final double DATAGRAM_BYTES = 1_200;
  private static final long MIN_WINDOW_NANOS = 200 * Nanos.MILLISECOND;
  private static final long CONGESTED_NANOS = 50 * Nanos.MILLISECOND;
  private static final long DRAINED_NANOS = 15 * Nanos.MILLISECOND;
  private static final double DRAIN_FACTOR = 0.7;
  private static final double RESUME_FACTOR = 0.95;
  private static final double FIRST_GROWTH = 0.02;
  private static final double MAX_GROWTH = 0.5;
  private static final int MAX_CUTS = 2;
  private static final long UNKNOWN = Long.MAX_VALUE;

  private final DelayWindow window = new DelayWindow();
  private int maxRate;
  private double rate;
  private double growth = FIRST_GROWTH;
  private long pathNanos = UNKNOWN;
  private long flushIntervalNanos;

  // Jitter moves the round trip both ways; a queue that fills or drains moves it one way.
  private long previousSampleNanos;
  private long meanRiseNanos;
  private long meanFallNanos;

  /** How often the rate was cut for the present queue; zero when there is none. */
  private int cuts;

  private long cutAtNanos;
  private double rateBeforeCuts;
  private double capacity;
  private long delayAfterCutNanos;
  private long delayAfterCutAtNanos;

  CongestionControl(int maxBytesPerSecond) {
    maxRate = maxBytesPerSecond;
    rate = maxBytesPerSecond;
  }

  int bytesPerSecond() {
    return (int) rate;
  }

  void setMaxBytesPerSecond(int limit) {
    boolean heldBack = rate < maxRate;
    maxRate = limit;
    setRate(heldBack ? rate : limit);
  }

  void setFlushInterval(long nanos) {
    flushIntervalNanos = nanos;
  }

  void delivered(int bytes) {
    window.delivered(bytes);
  }

  void sample(long sentNanos, long roundTripNanos, long nowNanos) {
    if (pathNanos != UNKNOWN) {
      long change = roundTripNanos - previousSampleNanos;
      meanRiseNanos += (Math.max(0, change) - meanRiseNanos) / 16;
      meanFallNanos += (Math.max(0, -change) - meanFallNanos) / 16;
    }
    previousSampleNanos = roundTripNanos;
    pathNanos = Math.min(pathNanos, roundTripNanos);
    if (cuts > 0 && sentNanos - cutAtNanos < 0) {
      return;
    }
    window.add(sentNanos, roundTripNanos);
    // Each flush is a burst that queues behind itself, so a window must see the start of one.
    if (window.spans(Math.max(MIN_WINDOW_NANOS, Math.max(pathNanos, flushIntervalNanos * 3 / 2)))) {
      if (cuts == 0) {
        judgeOpenPath(nowNanos);
      } else {
        judgeDraining(nowNanos);
      }
      window.clear();
    }
  }

  private void judgeOpenPath(long nowNanos) {
    double delivered = window.deliveredBytesPerSecond();
    double queueNanos = queueNanos(delivered);
    if (queueNanos > CONGESTED_NANOS) {
      rateBeforeCuts = rate;
      capacity = Math.min(rate, delivered);
      cut(capacity, nowNanos);
      return;
    }
    if (delivered < MIN_BYTES_PER_SECOND / 4) {
      // So little traffic builds no queue: this is the path as it is now.
      pathNanos = window.leastNanos();
    }
    growth = queueNanos > DRAINED_NANOS ? FIRST_GROWTH : Math.min(MAX_GROWTH, growth * 1.4);
    setRate(rate * (1 + growth));
  }

  private void judgeDraining(long nowNanos) {
    if (queueNanos(capacity) < DRAINED_NANOS) {
      resume(capacity * RESUME_FACTOR);
    } else if (delayAfterCutNanos == UNKNOWN || isFalling(nowNanos)) {
      delayAfterCutNanos = window.leastNanos();
      delayAfterCutAtNanos = nowNanos;
    } else if (cuts < MAX_CUTS) {
      capacity = Math.min(rate, window.deliveredBytesPerSecond());
      cut(capacity, nowNanos);
    } else {
      pathNanos = window.leastNanos();
      resume(rateBeforeCuts);
    }
  }

  private boolean isFalling(long nowNanos) {
    return delayAfterCutNanos - window.leastNanos() > (nowNanos - delayAfterCutAtNanos) / 20;
  }

  /** Returns the delay that the path, its jitter and sending one datagram do not explain. */
  private double queueNanos(double bytesPerSecond) {
    long jitterNanos = 4 * Math.min(meanRiseNanos, meanFallNanos);
    double datagramNanos = DATAGRAM_BYTES * Nanos.SECOND / bytesPerSecond;
    return window.leastNanos() - pathNanos - jitterNanos - datagramNanos;
  }

  private void cut(double from, long nowNanos) {
    cuts++;
    cutAtNanos = nowNanos;
    delayAfterCutNanos = UNKNOWN;
    setRate(from * DRAIN_FACTOR);
  }

  private void resume(double bytesPerSecond) {
    cuts = 0;
    growth = FIRST_GROWTH;
    setRate(bytesPerSecond);
  }

  private void setRate(double bytesPerSecond) {
    rate = Math.min(maxRate, Math.max(MIN_BYTES_PER_SECOND, bytesPerSecond));
  }
}
