package dev.replication.examples.soak;

import java.util.ArrayList;
import java.util.List;

/** Samples of the live heap, and whether they stay flat. */
final class HeapTrend {
  /** The game's own size wanders, so smaller growth says nothing. */
  static final long TOLERANCE_BYTES = 1 << 20;

  private final List<Long> samples = new ArrayList<>();

  static long liveBytes() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  void add(long bytes) {
    samples.add(bytes);
  }

  /**
   * Returns the median of the last quarter less that of the second; the first is for warming up.
   */
  long growthBytes() {
    return medianOfQuarter(3) - medianOfQuarter(1);
  }

  boolean isFlat() {
    return growthBytes() <= TOLERANCE_BYTES;
  }

  private long medianOfQuarter(int quarter) {
    int from = samples.size() * quarter / 4;
    int to = Math.max(from + 1, samples.size() * (quarter + 1) / 4);
    return samples.subList(from, to).stream().sorted().toList().get((to - from) / 2);
  }
}
