package dev.replication.internal.state;

/**
 * The recent states of one actor's predicted fields. A state is a row of columns, of which the
 * first three are the location.
 *
 * <p>States are kept as runs: a row, and the ticks after it in which nothing happened but the same
 * step of the location. An actor that moves in a straight line so adds no row, and touches no
 * memory but this object. The runs of the last {@link #WINDOW_TICKS} ticks are kept, and the one
 * before.
 */
public final class StateHistory {
  /** A baseline must be younger than this. */
  public static final int WINDOW_TICKS = 32;

  // A run in the ring: its first and last tick, its step, and the row of its first tick.
  private static final int FROM = 0;
  private static final int UNTIL = 1;
  private static final int STEP = 2;
  private static final int ROW = STEP + StateLayout.AXES;

  /** The most runs that are kept if ticks come in order. */
  private static final int FULL = WINDOW_TICKS + 1;

  private long[] ring;
  private final int columns;
  private int capacity = 2;
  private int oldest;
  private int count;
  private boolean hasForgotten;

  /**
   * So many of the newest runs start in consecutive ticks, and are found with no look at the ring.
   */
  private byte consecutive;

  /**
   * How many runs before the newest the last read found its state. The next is likely to as well.
   */
  private byte lastReadAge;

  // The newest run. Its last tick is here alone until another run follows it.
  private long newestFrom;
  private long newestUntil;
  private long stepX;
  private long stepY;
  private long stepZ;

  /** Makes an empty history of rows with this many columns. */
  public StateHistory(int columns) {
    this.columns = columns;
    ring = new long[capacity * (ROW + columns)];
  }

  /** Returns the first tick of the newest run. */
  public long runStart() {
    return newestFrom;
  }

  /** Records a tick in which only the location changed, if that continues the newest run. */
  public boolean continueRun(long tick, long dx, long dy, long dz) {
    if (tick != newestUntil + 1
        || newestUntil == newestFrom
        || dx != stepX
        || dy != stepY
        || dz != stepZ) {
      return false;
    }
    newestUntil = tick;
    return true;
  }

  /** Reads the runs that baselines mostly lie in, and the place of the next. */
  long preload() {
    int baseline = count - Math.max(2, lastReadAge);
    return preload(count) + preload(count - 1) + preload(baseline) + preload(baseline - 1);
  }

  private long preload(int i) {
    int run = start(Math.max(0, i));
    int size = ROW + columns;
    return ring[run] + ring[run + size / 2] + ring[run + size - 1];
  }

  /** Takes the newest run on to a tick, by its own step if it has one already. */
  void extendRun(long tick, long dx, long dy, long dz) {
    if (newestUntil == newestFrom) {
      int run = start(count - 1);
      ring[run + STEP] = stepX = dx;
      ring[run + STEP + 1] = stepY = dy;
      ring[run + STEP + 2] = stepZ = dz;
    }
    newestUntil = tick;
  }

  /** Copies out the newest state no newer than {@code tick}, and returns its tick, or 0 if none. */
  public long read(long tick, long[] row) {
    int i = runAtOrBefore(tick);
    if (i < 0) {
      return 0;
    }
    lastReadAge = (byte) Math.min(FULL, count - 1 - i);
    int run = start(i);
    long found = Math.min(tick, until(i));
    System.arraycopy(ring, run + ROW, row, 0, columns);
    for (int axis = 0; axis < StateLayout.AXES; axis++) {
      row[axis] += ring[run + STEP + axis] * (found - from(i));
    }
    return found;
  }

  /** Returns the last tick of the newest run that starts no later than this one, or 0. */
  public long endOfRunAt(long tick) {
    int i = runAtOrBefore(tick);
    return i < 0 ? 0 : until(i);
  }

  /** Returns whether a state of this tick would be older than states that were already dropped. */
  public boolean isTooOld(long tick) {
    return hasForgotten && tick < from(0);
  }

  /** Records a state. Ticks may come in any order; one that is already known is left as it is. */
  public void record(long tick, long[] row) {
    if (tick > newestUntil) {
      if (count == 0 || tick != newestUntil + 1 || !joinNewestRun(row)) {
        append(tick, row);
      }
      return;
    }
    int before = runAtOrBefore(tick);
    if (before < 0 || until(before) < tick) {
      insert(before + 1, tick, row);
    }
  }

  /** Records a state in place of the newest, which is of the same tick. */
  void replaceNewest(long tick, long[] row) {
    if (newestUntil == tick && newestFrom == tick) {
      System.arraycopy(row, 0, ring, start(count - 1) + ROW, columns);
    } else {
      newestUntil = Math.min(newestUntil, tick - 1);
      append(tick, row);
    }
  }

  private boolean joinNewestRun(long[] row) {
    int run = start(count - 1);
    int first = run + ROW;
    for (int column = StateLayout.AXES; column < columns; column++) {
      if (row[column] != ring[first + column]) {
        return false;
      }
    }
    long length = newestUntil - newestFrom;
    long dx = row[0] - ring[first] - stepX * length;
    long dy = row[1] - ring[first + 1] - stepY * length;
    long dz = row[2] - ring[first + 2] - stepZ * length;
    if (length > 0) {
      return continueRun(newestUntil + 1, dx, dy, dz);
    }
    extendRun(newestUntil + 1, dx, dy, dz);
    return true;
  }

  private void append(long tick, long[] row) {
    if (count > 0) {
      ring[start(count - 1) + UNTIL] = newestUntil;
    }
    while (count >= 2 && from(1) <= tick - WINDOW_TICKS) {
      oldest = oldest + 1 == capacity ? 0 : oldest + 1;
      count--;
      hasForgotten = true;
    }
    insert(count, tick, row);
    consecutive = (byte) (tick == newestFrom + 1 ? Math.min(FULL, consecutive + 1) : 1);
    newestFrom = tick;
    newestUntil = tick;
  }

  private void insert(int place, long tick, long[] row) {
    if (count == capacity) {
      grow();
    }
    for (int i = count++; i > place; i--) {
      System.arraycopy(ring, start(i - 1), ring, start(i), ROW + columns);
    }
    int run = start(place);
    ring[run + FROM] = tick;
    ring[run + UNTIL] = tick;
    System.arraycopy(row, 0, ring, run + ROW, columns);
  }

  private int runAtOrBefore(long tick) {
    int i = count - 1 - (int) Math.max(0, Math.min(newestFrom - tick, consecutive));
    while (i >= 0 && from(i) > tick) {
      i--;
    }
    return Math.max(-1, i);
  }

  private long from(int i) {
    int age = count - 1 - i;
    return age < consecutive ? newestFrom - age : ring[start(i) + FROM];
  }

  private long until(int i) {
    return i == count - 1 ? newestUntil : ring[start(i) + UNTIL];
  }

  private int start(int i) {
    int index = oldest + i;
    return (index >= capacity ? index - capacity : index) * (ROW + columns);
  }

  private void grow() {
    int stride = ROW + columns;
    int larger = capacity < FULL ? Math.min(FULL, capacity * 2 + 1) : capacity * 2;
    long[] grown = new long[larger * stride];
    for (int i = 0; i < count; i++) {
      System.arraycopy(ring, start(i), grown, i * stride, stride);
    }
    ring = grown;
    capacity = larger;
    oldest = 0;
  }
}
