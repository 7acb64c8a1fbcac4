package dev.replication.examples.soak;

/** Outages and stalls of one end. They stay short and apart, so that no timeout is due. */
final class Trouble {
  private static final long LONGEST_MILLIS = 3_000;
  private static final long CALM_MILLIS = 4_000;

  private long endMillis = -CALM_MILLIS;
  private boolean stall;

  void start(boolean stall, long nowMillis, int choice) {
    if (nowMillis >= endMillis + CALM_MILLIS) {
      this.stall = stall;
      endMillis = nowMillis + 100 + choice * 37L % LONGEST_MILLIS;
    }
  }

  boolean isStalled(long nowMillis) {
    return stall && nowMillis < endMillis;
  }

  boolean isCutOff(long nowMillis) {
    return !stall && nowMillis < endMillis;
  }
}
