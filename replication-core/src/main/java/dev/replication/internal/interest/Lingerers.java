package dev.replication.internal.interest;

import it.unimi.dsi.fastutil.ints.Int2LongLinkedOpenHashMap;

/** The actors that one connection holds although they are out of range, by index. */
final class Lingerers {
  /** When each left the range, earliest first. */
  private final Int2LongLinkedOpenHashMap since = new Int2LongLinkedOpenHashMap();

  /** The first entry, copied so that a flush in which none is due need not look at the map. */
  private int first = -1;

  private long firstSinceNanos;

  /** Starts an actor's time, unless it is running. */
  void add(int index, long nowNanos) {
    since.putIfAbsent(index, nowNanos);
    if (first < 0) {
      findFirst();
    }
  }

  void remove(int index) {
    since.remove(index);
    if (index == first) {
      findFirst();
    }
  }

  /** Returns the actor that has lingered longest, if that is this long; or else -1. */
  int overdue(long nowNanos, long timeoutNanos) {
    return nowNanos - firstSinceNanos >= timeoutNanos ? first : -1;
  }

  private void findFirst() {
    first = since.isEmpty() ? -1 : since.firstIntKey();
    firstSinceNanos = since.get(first);
  }
}
