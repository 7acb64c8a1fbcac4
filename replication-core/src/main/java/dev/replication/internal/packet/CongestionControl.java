package dev.replication.internal.packet;

/**
 * Lowers the rate when a queue builds on the path. It looks at delay alone, so neither random loss
 * nor an outage lowers it.
 *
 * <p>A queue shows as a window of round trips that all exceed the path's own. The rate at which
 * bytes were delivered meanwhile is the path's capacity, so the link sends below that until the
 * queue has drained, resumes just under it, and grows: slowly until it is past the rate that last
 * built a queue, then quickly.
 *
 * <p>A path that merely became longer looks the same, but sending less does not shorten it. When
 * two cuts in a row change nothing, the new delay is taken as the path's own and the rate restored.
 */
final class CongestionControl {
  private static final double MIN_BYTES_PER_SECOND = 2_000;
  private static final double MIN_QUEUE_BYTES = 600;
  private static final long MIN_WINDOW_NANOS = 200 * Nanos.MILLISECOND;
  private static final long CONGESTED_NANOS = 30 * Nanos.MILLISECOND;
  private static final long DRAINED_NANOS = 15 * Nanos.MILLISECOND;
  private static final double DRAIN_FACTOR = 0.7;
  private static final double RESUME_FACTOR = 0.9;
  private static final double CAREFUL_GROWTH = 0.0075;
  private static final double MAX_GROWTH = 0.5;
  private static final int MAX_CUTS = 2;
  private static final long UNKNOWN = Long.MAX_VALUE;

  private final DelayWindow window = new DelayWindow();
  private final Jitter jitter = new Jitter();
  private int maxRate;
  private double rate;
  private double growth = CAREFUL_GROWTH;

  /** Up to this rate the last queue may come back, so growth stays careful. */
  private double carefulUpTo;

  private long pathNanos = UNKNOWN;

  /** The size of the datagram that measured the path; on a thin link, larger ones take longer. */
  private int pathBytes;

  private long flushIntervalNanos;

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

  void sample(SentPacket packet, long roundTripNanos, long nowNanos) {
    jitter.add(roundTripNanos);
    if (roundTripNanos < pathNanos - DRAINED_NANOS && packet.datagramBytes > MIN_QUEUE_BYTES) {
      // The path became quicker, so the capacity that was measured is no reason for care.
      carefulUpTo = 0;
    }
    if (roundTripNanos < pathNanos) {
      pathNanos = roundTripNanos;
      pathBytes = packet.datagramBytes;
    }
    if (cuts > 0 && packet.sentNanos - cutAtNanos < 0) {
      return;
    }
    window.add(packet, roundTripNanos);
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
    if (queueNanos > CONGESTED_NANOS && delivered * queueNanos / Nanos.SECOND > MIN_QUEUE_BYTES) {
      rateBeforeCuts = rate;
      // Random loss hides part of the capacity, so a mild shortfall is not taken at its word.
      boolean mild = delivered > 0.6 * rate || (rate < maxRate && queueNanos < MIN_WINDOW_NANOS);
      capacity = Math.min(rate, mild ? Math.max(delivered, 0.85 * rate) : delivered);
      carefulUpTo = mild ? 1.05 * rate : 1.25 * capacity;
      cut(capacity, nowNanos);
      return;
    }
    if (delivered < MIN_BYTES_PER_SECOND / 4) {
      // So little traffic builds no queue: this is the path as it is now.
      adoptWindowAsPath();
    }
    boolean careful = rate < carefulUpTo || queueNanos > DRAINED_NANOS;
    growth = careful ? CAREFUL_GROWTH : Math.min(MAX_GROWTH, growth * 1.5);
    setRate(rate * (1 + growth));
  }

  private void adoptWindowAsPath() {
    pathNanos = window.leastNanos();
    pathBytes = window.quickestBytes();
  }

  private void judgeDraining(long nowNanos) {
    if (queueNanos(capacity) < DRAINED_NANOS) {
      resume(capacity * RESUME_FACTOR);
    } else if (delayAfterCutNanos == UNKNOWN || isFalling(nowNanos)) {
      // While a queue remains the path runs flat out, so every window measures it again.
      capacity = Math.max(capacity, Math.min(rateBeforeCuts, window.deliveredBytesPerSecond()));
      carefulUpTo = Math.max(carefulUpTo, 1.2 * capacity);
      delayAfterCutNanos = window.leastNanos();
      delayAfterCutAtNanos = nowNanos;
    } else if (cuts < MAX_CUTS) {
      capacity = Math.min(rate, window.deliveredBytesPerSecond());
      cut(capacity, nowNanos);
    } else {
      adoptWindowAsPath();
      carefulUpTo = 0;
      resume(rateBeforeCuts);
    }
  }

  private boolean isFalling(long nowNanos) {
    return delayAfterCutNanos - window.leastNanos() > (nowNanos - delayAfterCutAtNanos) / 20;
  }

  /** Returns the delay that the path, its jitter and the datagram's size do not explain. */
  private double queueNanos(double bytesPerSecond) {
    double sizeNanos =
        Math.max(0, window.quickestBytes() - pathBytes) * Nanos.SECOND / bytesPerSecond;
    return window.leastNanos() - pathNanos - jitter.allowanceNanos() - sizeNanos;
  }

  private void cut(double from, long nowNanos) {
    cuts++;
    cutAtNanos = nowNanos;
    delayAfterCutNanos = UNKNOWN;
    setRate(from * DRAIN_FACTOR);
  }

  private void resume(double bytesPerSecond) {
    cuts = 0;
    growth = CAREFUL_GROWTH;
    setRate(bytesPerSecond);
  }

  private void setRate(double bytesPerSecond) {
    rate = Math.min(maxRate, Math.max(MIN_BYTES_PER_SECOND, bytesPerSecond));
  }
}
