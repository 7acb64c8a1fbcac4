package dev.replication.internal.packet;

/**
 * What the path did with the packets between two acknowledged ones: a delivery rate sample, with
 * its loss and its round trips. Each round starts at the packet that ended the one before, so an
 * outage falls into one round however long it lasts.
 */
final class Round {
  private static final int MIN_SAMPLES = 5;

  /** Negative until there is a packet to start from. */
  private int samples = -1;

  private long firstOrdinal;
  private long firstTotalBytes;
  private long firstArrivalNanos;
  private long lastOrdinal;
  private long lastTotalBytes;
  private long lastArrivalNanos;
  private long deliveredBytes;

  /** The least round trip: jitter lengthens some, but a queue lengthens all. */
  long minRttNanos;

  /** The size of the datagram that had it. */
  int minRttBytes;

  long latestRttNanos;

  /** Whether the sender left some of its budget unused in every flush. */
  boolean appLimited;

  void acknowledged(int bytes) {
    deliveredBytes += bytes;
  }

  void sample(SentPacket packet, long rttNanos) {
    lastOrdinal = packet.ordinal;
    lastTotalBytes = packet.totalBytes;
    // Leaving out the ack delay keeps the peer's tick rate out of the result.
    lastArrivalNanos = packet.sentNanos + rttNanos;
    latestRttNanos = rttNanos;
    if (samples++ < 0) {
      startNext();
    } else if (rttNanos < minRttNanos) {
      minRttNanos = rttNanos;
      minRttBytes = packet.datagramBytes;
    }
  }

  void startNext() {
    samples = 0;
    firstOrdinal = lastOrdinal;
    firstTotalBytes = lastTotalBytes;
    firstArrivalNanos = lastArrivalNanos;
    deliveredBytes = 0;
    minRttNanos = Long.MAX_VALUE;
    appLimited = true;
  }

  /** Starts over at the next sample. */
  void discard() {
    samples = -1;
  }

  boolean spans(long nanos) {
    return samples >= MIN_SAMPLES && nanos() >= nanos;
  }

  long nanos() {
    return lastArrivalNanos - firstArrivalNanos;
  }

  long packets() {
    return lastOrdinal - firstOrdinal;
  }

  /** Returns the bytes a second that arrived. */
  double deliveryRate() {
    return (double) deliveredBytes * Nanos.SECOND / (double) nanos();
  }

  /** Returns the share of the bytes that arrived. Stragglers of the last round lift it past 1. */
  double deliveredShare() {
    return (double) deliveredBytes / (double) (lastTotalBytes - firstTotalBytes);
  }
}
