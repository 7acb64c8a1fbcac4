package dev.replication.internal.snapshot;

import java.util.Arrays;

/**
 * The states that were sent lately, which later updates are predicted from.
 *
 * <p>A state is logged when it is first encoded in a flush, so nothing is kept of actors that
 * nobody gets. A slot remembers the position of the state that its client acknowledged, and so
 * finds it with no search. The log is one ring of numbers. It grows until it holds two seconds,
 * whatever the tick rate, or reaches its bound in bytes. A position that has left it costs only
 * bits: the fields then go whole.
 *
 * <pre>
 * entry = the actor's columns, and then each component's columns
 * </pre>
 */
public final class FrameLog {
  /** In place of a position. */
  public static final long NOWHERE = -1;

  /** The age past which a state is not predicted from. */
  public static final long WINDOW_MICROS = 2_000_000;

  /** The same for a server that flushes very often, as each state costs the client memory too. */
  public static final int WINDOW_TICKS = 512;

  private static final int LEAST_CELLS = 1 << 10;
  private static final int MOST_CELLS = 1 << 23;

  private final int mostCells;

  // By the low bits of a tick, from oldestTick on.
  private final long[] frameMicros = new long[WINDOW_TICKS];
  private final long[] frameStarts = new long[WINDOW_TICKS];
  private long oldestTick = 1;

  private long[] ring = new long[LEAST_CELLS];

  // Positions only rise. An entry is never split by the end of the ring.
  private long start;
  private long frameStart;
  private long end;

  FrameLog(long mostBytes) {
    long cells = Math.max(LEAST_CELLS, Math.min(MOST_CELLS, mostBytes / Long.BYTES));
    mostCells = Integer.highestOneBit((int) cells);
  }

  void beginFrame(long tick, long timeMicros) {
    frameStart = end;
    oldestTick = Math.max(oldestTick, tick - WINDOW_TICKS + 1);
    frameMicros[placeOf(tick)] = timeMicros;
    frameStarts[placeOf(tick)] = frameStart;
    while (timeMicros - microsAt(oldestTick) > WINDOW_MICROS) {
      oldestTick++;
    }
    start = Math.max(start, frameStarts[placeOf(oldestTick)]);
    if (start == end && ring.length > LEAST_CELLS) {
      ring = new long[LEAST_CELLS];
    }
  }

  /** Returns whether a tick is recent enough for {@link #microsAt}. */
  boolean knows(long tick) {
    return tick >= oldestTick;
  }

  /** Returns the time of a recent tick, such as that of an entry that is still there. */
  public long microsAt(long tick) {
    return frameMicros[placeOf(tick)];
  }

  /** Returns a position that is no later than any of this frame's. */
  public long frameStart() {
    return frameStart;
  }

  /**
   * Returns where the state of a held actor is, having logged it if need be; or {@link #NOWHERE}.
   */
  public long log(long[] cells) {
    int length = (int) cells[Cells.COLUMN_COUNT];
    if (cells[Cells.LOGGED_AT] < frameStart && length <= mostCells / 2) {
      long position = reserve(length);
      System.arraycopy(cells, Cells.COLUMNS, ring, indexOf(position), length);
      cells[Cells.LOGGED_AT] = position;
    }
    return cells[Cells.LOGGED_AT];
  }

  /** Returns whether the entry at a position is still there. */
  public boolean has(long position) {
    return position >= start;
  }

  /** Returns the ring, for reading, valid until the next entry is logged. */
  public long[] ring() {
    return ring;
  }

  /** Returns where an entry starts among the {@link #ring()}. */
  public int indexOf(long position) {
    return (int) position & (ring.length - 1);
  }

  private long reserve(int length) {
    while (ring.length < mostCells && end + 2L * length - start > ring.length) {
      // Each position keeps its place in one of the two halves.
      long[] grown = Arrays.copyOf(ring, 2 * ring.length);
      System.arraycopy(ring, 0, grown, ring.length, ring.length);
      ring = grown;
    }
    int room = ring.length - indexOf(end);
    long position = length <= room ? end : end + room;
    end = position + length;
    start = Math.max(start, end - ring.length);
    return position;
  }

  private static int placeOf(long tick) {
    return (int) tick & (WINDOW_TICKS - 1);
  }
}
