package dev.replication.internal.packet;

/** The round trips and deliveries seen over a short stretch of time. */
final class DelayWindow {
  private static final int MIN_SAMPLES = 5;

  private int samples;
  private long leastNanos;
  private int quickestBytes;
  private long firstArrivalNanos;
  private long lastArrivalNanos;
  private long deliveredBytes;

  void clear() {
    samples = 0;
  }

  void delivered(int bytes) {
    deliveredBytes += bytes;
  }

  void add(SentPacket packet, long roundTripNanos) {
    // Leaving out the time that the peer held its answer keeps its tick rate out of the result.
    lastArrivalNanos = packet.sentNanos + roundTripNanos;
    if (samples++ == 0) {
      leastNanos = Long.MAX_VALUE;
      firstArrivalNanos = lastArrivalNanos;
      deliveredBytes = 0;
    }
    if (roundTripNanos < leastNanos) {
      leastNanos = roundTripNanos;
      quickestBytes = packet.datagramBytes;
    }
  }

  boolean spans(long nanos) {
    return samples >= MIN_SAMPLES && lastArrivalNanos - firstArrivalNanos >= nanos;
  }

  /** Returns the least round trip: jitter lengthens some, but a queue lengthens all. */
  long leastNanos() {
    return leastNanos;
  }

  /** Returns the size of the datagram that had the least round trip. */
  int quickestBytes() {
    return quickestBytes;
  }

  double deliveredBytesPerSecond() {
    return (double) Math.max(1, deliveredBytes)
        * Nanos.SECOND
        / (double) (lastArrivalNanos - firstArrivalNanos);
  }
}
