package dev.replication.internal.support;

import dev.replication.NetCounter;

/** One driver's counters. Owned by the ticking thread. */
public final class Counters {
  private final long[] counts = new long[NetCounter.values().length];

  /** Counts one event. */
  public void increment(NetCounter counter) {
    counts[counter.ordinal()]++;
  }

  /** Counts several events. */
  public void add(NetCounter counter, long amount) {
    counts[counter.ordinal()] += amount;
  }

  /** Returns the count so far. */
  public long get(NetCounter counter) {
    return counts[counter.ordinal()];
  }
}
