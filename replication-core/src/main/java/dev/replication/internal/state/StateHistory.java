package dev.replication.internal.state;

/**
 * The recent states of one actor's predicted fields, as rows in the order of their ticks. It keeps
 * the rows of the last {@link #WINDOW_TICKS} ticks and the one before them.
 */
public final class StateHistory {
  /** A baseline must be younger than this. */
  public static final int WINDOW_TICKS = 32;

  /** A ring of rows. Each is its tick and then its columns, and is named by its first column. */
  private long[] ring;

  private final int stride;
  private int capacity = 2;
  private int oldest;
  private int count;
  private boolean hasForgotten;

  /** Makes an empty history of rows with this many columns. */
  public StateHistory(int columns) {
    stride = columns + 1;
    ring = new long[capacity * stride];
  }

  /** Returns the array that holds the rows, which {@link #insert} may replace. */
  public long[] cells() {
    return ring;
  }

  /** Returns where in {@link #cells()} the newest row no newer than {@code tick} starts, or -1. */
  public int rowAtOrBefore(long tick) {
    for (int i = count - 1; i >= 0; i--) {
      int start = start(i);
      if (ring[start] <= tick) {
        return start + 1;
      }
    }
    return -1;
  }

  /** Returns where the row of exactly this tick starts, or -1. */
  public int rowAt(long tick) {
    int row = rowAtOrBefore(tick);
    return row >= 0 && ring[row - 1] == tick ? row : -1;
  }

  /** Returns whether a row of this tick would be older than rows that were already dropped. */
  public boolean isTooOld(long tick) {
    return hasForgotten && tick < ring[start(0)];
  }

  /** Makes or finds the row of a tick, and returns where it starts, for the caller to fill. */
  public int insert(long tick) {
    while (count >= 2 && ring[start(1)] <= tick - WINDOW_TICKS) {
      oldest = oldest + 1 == capacity ? 0 : oldest + 1;
      count--;
      hasForgotten = true;
    }
    int place = count;
    while (place > 0 && ring[start(place - 1)] > tick) {
      place--;
    }
    if (place > 0 && ring[start(place - 1)] == tick) {
      return start(place - 1) + 1;
    }
    if (count == capacity) {
      grow();
    }
    for (int i = count++; i > place; i--) {
      System.arraycopy(ring, start(i - 1), ring, start(i), stride);
    }
    ring[start(place)] = tick;
    return start(place) + 1;
  }

  private int start(int i) {
    int index = oldest + i;
    return (index >= capacity ? index - capacity : index) * stride;
  }

  private void grow() {
    int larger = capacity < 8 ? 8 : capacity <= WINDOW_TICKS ? WINDOW_TICKS + 2 : capacity * 2;
    long[] grown = new long[larger * stride];
    for (int i = 0; i < count; i++) {
      System.arraycopy(ring, start(i), grown, i * stride, stride);
    }
    ring = grown;
    capacity = larger;
    oldest = 0;
  }
}
