package dev.replication.examples.bench;

import java.util.Arrays;

/**
 * The figures of one run. Bytes are for one client and tick, and times are of the server's tick.
 * Kryo's are zero if it did not run.
 */
record Run(double bytes, double kryoBytes, double millis, double kryoMillis, double p99Millis) {
  /** Warms a match up for so many ticks, measures as many, checks its clients and closes it. */
  static Run of(Match match, int ticks) {
    try (match) {
      KryoServer kryo = match.scene instanceof Characters scene ? new KryoServer(scene) : null;
      long[] ours = new long[ticks];
      long[] theirs = new long[ticks];
      long bytesBefore = 0;
      long kryoBytes = 0;
      for (int tick = -ticks; tick < ticks; tick++) {
        if (tick == 0) {
          bytesBefore = match.bytesSent();
          kryoBytes = 0;
        }
        ours[Math.max(0, tick)] = match.tick();
        if (kryo != null) {
          long start = System.nanoTime();
          kryoBytes += kryo.tick();
          theirs[Math.max(0, tick)] = System.nanoTime() - start;
        }
      }
      double clientTicks = (double) ticks * match.clients.size();
      double bytes = (match.bytesSent() - bytesBefore) / clientTicks;
      match.checkConverged();
      return new Run(
          bytes,
          kryoBytes / clientTicks,
          millis(ours, 0.5),
          millis(theirs, 0.5),
          millis(ours, 0.99));
    }
  }

  /**
   * Returns the first match's median tick divided by the second's. They tick in turns, so that a
   * slow spell of the machine hits both, and the result is the median of several rounds.
   */
  static double timeRatio(Match first, Match second, int rounds, int ticks) {
    double[] ratios = new double[rounds];
    long[] firstNanos = new long[ticks];
    long[] secondNanos = new long[ticks];
    for (int round = -1; round < rounds; round++) {
      for (int tick = 0; tick < ticks; tick++) {
        firstNanos[tick] = first.tick();
        secondNanos[tick] = second.tick();
      }
      ratios[Math.max(0, round)] = millis(firstNanos, 0.5) / millis(secondNanos, 0.5);
    }
    first.checkConverged();
    second.checkConverged();
    Arrays.sort(ratios);
    return ratios[rounds / 2];
  }

  /** Returns a quantile of nanoseconds, by nearest rank, in milliseconds. */
  static double millis(long[] nanos, double quantile) {
    long[] sorted = nanos.clone();
    Arrays.sort(sorted);
    return sorted[(int) Math.ceil(quantile * sorted.length) - 1] / 1e6;
  }

  double timeOverKryos() {
    return millis / kryoMillis;
  }
}
