package dev.replication.internal.packet;

/**
 * Tells jitter from a queue: jitter moves the round trip both ways from one sample to the next,
 * while a queue that fills or drains moves it one way.
 */
final class Jitter {
  private static final int SAMPLES_AVERAGED = 32;

  /** Ticks and the sizes of datagrams cause this much on any path, and it is never long-tailed. */
  private static final long ORDINARY_NANOS = 10 * Nanos.MILLISECOND;

  private int samples;
  private long previousNanos;
  private long meanRiseNanos;
  private long meanFallNanos;

  void add(long roundTripNanos) {
    if (samples > 0) {
      long change = roundTripNanos - previousNanos;
      meanRiseNanos += (Math.max(0, change) - meanRiseNanos) / samples;
      meanFallNanos += (Math.max(0, -change) - meanFallNanos) / samples;
    }
    samples = Math.min(samples + 1, SAMPLES_AVERAGED);
    previousNanos = roundTripNanos;
  }

  /** Returns how far jitter alone may lift several round trips in a row above the least. */
  long allowanceNanos() {
    long mean = Math.min(meanRiseNanos, meanFallNanos);
    return 3 * mean + 10 * Math.max(0, mean - ORDINARY_NANOS);
  }
}
