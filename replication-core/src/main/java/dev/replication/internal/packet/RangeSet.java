package dev.replication.internal.packet;

import java.util.Arrays;

/** A set of stream offsets, as ascending half-open ranges that never touch. */
final class RangeSet {
  private static final int IDLE_CAPACITY = 64;

  /** Start, end, start, end, ... so an offset is in the set if an odd count are at or below it. */
  private long[] bounds = new long[4];

  private int size;

  boolean isEmpty() {
    return size == 0;
  }

  long firstStart() {
    return bounds[0];
  }

  long firstEnd() {
    return bounds[1];
  }

  /** Returns how many offsets there are, or {@code limit} if that is less. */
  long countUpTo(long limit) {
    long count = 0;
    for (int i = 0; i < size && count < limit; i += 2) {
      count += bounds[i + 1] - bounds[i];
    }
    return Math.min(count, limit);
  }

  void add(long start, long end) {
    assign(start, end, true);
  }

  void remove(long start, long end) {
    assign(start, end, false);
  }

  /** Adds those offsets of {@code other} that lie in the range. */
  void addFrom(RangeSet other, long start, long end) {
    for (int i = other.countBelow(start + 1) & ~1; i < other.size; i += 2) {
      if (other.bounds[i] >= end) {
        return;
      }
      add(Math.max(start, other.bounds[i]), Math.min(end, other.bounds[i + 1]));
    }
  }

  private void assign(long start, long end, boolean present) {
    if (start >= end) {
      return;
    }
    int from = countBelow(start);
    int to = countBelow(end + 1);
    boolean changesAtStart = (from % 2 == 1) != present;
    boolean changesAtEnd = (to % 2 == 1) != present;
    int tail = from + (changesAtStart ? 1 : 0) + (changesAtEnd ? 1 : 0);
    int newSize = tail + size - to;
    if (newSize > bounds.length) {
      bounds = Arrays.copyOf(bounds, 2 * newSize);
    }
    System.arraycopy(bounds, to, bounds, tail, size - to);
    if (changesAtStart) {
      bounds[from] = start;
    }
    if (changesAtEnd) {
      bounds[tail - 1] = end;
    }
    size = newSize;
    if (size == 0 && bounds.length > IDLE_CAPACITY) {
      bounds = new long[IDLE_CAPACITY];
    }
  }

  private int countBelow(long offset) {
    int index = Arrays.binarySearch(bounds, 0, size, offset);
    return index >= 0 ? index : -index - 1;
  }
}
