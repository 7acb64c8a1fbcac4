package dev.replication.internal.channel;

/**
 * One connection's few latest closes that wait for nothing but the ordered lane, oldest first. Any
 * other close takes a {@link Gate}, which costs more.
 */
final class RecentCloses {
  /** Few enough to search one by one. */
  private static final int CAPACITY = 16;

  private static final int GUID = 0;
  private static final int SLOT = 1;

  /** How many messages of the ordered lane must have been delivered. */
  private static final int ORDERED_COUNT = 2;

  private static final int STRIDE = 3;

  private final long[] rows = new long[CAPACITY * STRIDE];
  private int size;

  int size() {
    return size;
  }

  boolean isFull() {
    return size == CAPACITY;
  }

  void add(long guid, int slot, long orderedCount) {
    rows[size * STRIDE + GUID] = guid;
    rows[size * STRIDE + SLOT] = slot;
    rows[size++ * STRIDE + ORDERED_COUNT] = orderedCount;
  }

  /** Returns how many messages an actor's close waits for, or 0 if it is not here. */
  long orderedCountOf(long guid) {
    for (int row = 0; row < size; row++) {
      if (rows[row * STRIDE + GUID] == guid) {
        return rows[row * STRIDE + ORDERED_COUNT];
      }
    }
    return 0;
  }

  /** Forgets the closes that have arrived, and frees their slots. */
  void pass(long deliveredCount, ChannelTable table) {
    int passed = 0;
    for (; passed < size && rows[passed * STRIDE + ORDERED_COUNT] <= deliveredCount; passed++) {
      table.free((int) rows[passed * STRIDE + SLOT]);
    }
    size -= passed;
    System.arraycopy(rows, passed * STRIDE, rows, 0, size * STRIDE);
  }
}
