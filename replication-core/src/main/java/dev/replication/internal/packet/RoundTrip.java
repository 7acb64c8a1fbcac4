package dev.replication.internal.packet;

/** Estimates the round trip, and from it how long an acknowledgement may take. */
final class RoundTrip {
  private static final long FIRST_GUESS_NANOS = 100 * Nanos.MILLISECOND;
  private static final long FIRST_TIMEOUT_NANOS = 400 * Nanos.MILLISECOND;
  private static final long MAX_TIMEOUT_NANOS = 10 * Nanos.SECOND;
  private static final long MIN_MARGIN_NANOS = 10 * Nanos.MILLISECOND;

  private boolean measured;
  private long smoothedNanos = FIRST_GUESS_NANOS;
  private long latestNanos = FIRST_GUESS_NANOS;
  private long deviationNanos;
  private long peerFlushNanos;

  /** The quickest answer so far, and what its claimed delay left of it. */
  private long leastElapsedNanos;

  private long floorNanos;

  /** Takes an answer. No claim of delay puts a slower one below the quickest (RFC 9002, 5.3). */
  void add(long elapsedNanos, long ackDelayNanos, long peerFlushNanos) {
    if (!measured || elapsedNanos < leastElapsedNanos) {
      leastElapsedNanos = elapsedNanos;
      floorNanos = elapsedNanos - ackDelayNanos;
    }
    long sampleNanos = Math.max(floorNanos, elapsedNanos - ackDelayNanos);
    if (!measured) {
      measured = true;
      smoothedNanos = sampleNanos;
      deviationNanos = sampleNanos / 2;
    }
    deviationNanos += (Math.abs(sampleNanos - smoothedNanos) - deviationNanos) / 4;
    smoothedNanos += (sampleNanos - smoothedNanos) / 8;
    latestNanos = sampleNanos;
    this.peerFlushNanos = peerFlushNanos;
  }

  long smoothedNanos() {
    return smoothedNanos;
  }

  /** Lets the next sample replace the estimate. */
  void reset() {
    measured = false;
  }

  boolean isMeasured() {
    return measured;
  }

  /** Returns the estimate, or the latest sample while the estimate lags behind a rise. */
  long cautiousNanos() {
    return Math.max(smoothedNanos, latestNanos);
  }

  /** Returns the age at which an unacknowledged packet is overdue. */
  long timeoutNanos() {
    if (!measured) {
      return FIRST_TIMEOUT_NANOS;
    }
    long margin = Math.max(4 * deviationNanos, MIN_MARGIN_NANOS);
    return Math.min(MAX_TIMEOUT_NANOS, smoothedNanos + margin + peerFlushNanos * 3 / 2);
  }
}
