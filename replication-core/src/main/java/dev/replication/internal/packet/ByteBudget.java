package dev.replication.internal.packet;

/**
 * A token bucket with a second account for the lanes. Either may go one packet into debt and then
 * repays it alone, so neither payloads nor lanes can starve the other, however small a flush's
 * share is.
 */
final class ByteBudget {
  private static final long BURST_NANOS = 100 * Nanos.MILLISECOND;

  /** A longer pause is a stall, and earns no larger burst. */
  private static final long LONGEST_FLUSH_NANOS = 1_100 * Nanos.MILLISECOND;

  private double general;
  private double lanes;

  ByteBudget(int bytesPerSecond) {
    general = bytesIn(BURST_NANOS, bytesPerSecond);
  }

  /** Returns about the most that one flush may send. */
  static int burstBytes(long flushIntervalNanos, int bytesPerSecond) {
    return (int) bytesIn(Math.max(BURST_NANOS, flushIntervalNanos), bytesPerSecond);
  }

  /** Adds what the time has earned, and puts up to half aside for waiting lane data. */
  void refill(long elapsedNanos, int bytesPerSecond, long laneBytes) {
    double earned = bytesIn(Math.min(elapsedNanos, LONGEST_FLUSH_NANOS), bytesPerSecond);
    general = Math.min(general + earned, Math.max(earned, bytesIn(BURST_NANOS, bytesPerSecond)));
    moveToLanes(Math.min(Math.max(earned, general) / 2, laneBytes - lanes));
  }

  /** Returns the bytes left for payloads. */
  double available() {
    return general;
  }

  boolean lanesMaySend() {
    return lanes >= 0;
  }

  void spend(int datagramBytes, int ofWhichLanes) {
    general -= datagramBytes - ofWhichLanes;
    lanes -= ofWhichLanes;
  }

  void offerRestToLanes() {
    moveToLanes(Math.max(0, general));
  }

  void takeRestFromLanes() {
    moveToLanes(-Math.max(0, lanes));
  }

  private void moveToLanes(double bytes) {
    general -= bytes;
    lanes += bytes;
  }

  private static double bytesIn(long nanos, int bytesPerSecond) {
    return (double) nanos * bytesPerSecond / Nanos.SECOND;
  }
}
