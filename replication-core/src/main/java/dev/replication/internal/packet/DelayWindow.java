package dev.replication.internal.packet;

/** The round trips and deliveries seen over a short stretch of time. */
final class DelayWindow {
  private static final int MIN_SAMPLES = 5;

  private int samples;
  private long leastNanos;
  private long firstArrivalNanos;
  private long lastArrivalNanos;
  private long deliveredBytes;

  void clear() {
    samples = 0;
  }

  void delivered(int bytes) {
    deliveredBytes += bytes;
  }

  void add(long sentNanos, long roundTripNanos) {
    // Leaving out the time that the peer held its answer keeps its tick rate out of the result.
    lastArrivalNanos = sentNanos + roundTripNanos;
    if (samples++ == 0) {
      leastNanos = roundTripNanos;
      firstArrivalNanos = lastArrivalNanos;
      deliveredBytes = 0;
    }
    leastNanos = Math.min(leastNanos, roundTripNanos);
  }

  boolean spans(long nanos) {
    return samples >= MIN_SAMPLES && lastArrivalNanos - firstArrivalNanos >= nanos;
  }

  /** Returns the least round trip: jitter lengthens some, but a queue lengthens all. */
  long leastNanos() {
    return leastNanos;
  }

  double deliveredBytesPerSecond() {
    return (double) deliveredBytes * Nanos.SECOND / (lastArrivalNanos - firstArrivalNanos);
  }
}
