package dev.replication.internal.snapshot;

import dev.replication.internal.world.StateLayout;
import it.unimi.dsi.fastutil.longs.LongArrayFIFOQueue;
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
 * entry = the frame's time in microseconds, the actor's columns, each component's columns
 * </pre>
 */
public final class FrameLog {
  /** In place of a position. */
  public static final long NOWHERE = -1;

  /** The age past which a state is not predicted from. */
  public static final long WINDOW_MICROS = 2_000_000;

  /** The same for a server that flushes very often, as each state costs the client memory too. */
  public static final int WINDOW_TICKS = 512;

  /** Where an entry's columns start. */
  public static final int COLUMNS = 1;

  private static final int LEAST_CELLS = 1 << 10;
  private static final int MOST_CELLS = 1 << 23;

  private final int mostCells;
  private final LongArrayFIFOQueue frameTimes = new LongArrayFIFOQueue();
  private final LongArrayFIFOQueue frameStarts = new LongArrayFIFOQueue();
  private long[] ring = new long[LEAST_CELLS];

  // Positions only rise. An entry is never split by the end of the ring.
  private long start;
  private long frameStart;
  private long end;
  private long nowMicros;

  FrameLog(long mostBytes) {
    long cells = Math.max(LEAST_CELLS, Math.min(MOST_CELLS, mostBytes / Long.BYTES));
    mostCells = Integer.highestOneBit((int) cells);
  }

  void beginFrame(long timeMicros) {
    nowMicros = timeMicros;
    frameStart = end;
    frameTimes.enqueue(timeMicros);
    frameStarts.enqueue(frameStart);
    while (frameTimes.size() > WINDOW_TICKS
        || timeMicros - frameTimes.firstLong() > WINDOW_MICROS) {
      frameTimes.dequeueLong();
      frameStarts.dequeueLong();
    }
    start = Math.max(start, frameStarts.firstLong());
    if (start == end && ring.length > LEAST_CELLS) {
      ring = new long[LEAST_CELLS];
    }
  }

  /** Returns a position that is no later than any of this frame's. */
  public long frameStart() {
    return frameStart;
  }

  /**
   * Returns where an actor's present state is, having logged it if need be; or {@link #NOWHERE}.
   */
  public long log(ActorRow actor) {
    if (actor.loggedAt >= frameStart) {
      return actor.loggedAt;
    }
    int length = COLUMNS + actor.layout().columnCount();
    for (ComponentRow component : actor.components) {
      length += component.leaving ? 0 : component.layout().columnCount();
    }
    if (length > mostCells / 2) {
      return NOWHERE;
    }
    actor.loggedAt = reserve(length);
    int at = indexOf(actor.loggedAt);
    ring[at++] = nowMicros;
    int words = StateLayout.MOVEMENT_WORDS;
    System.arraycopy(actor.table.movement, actor.index * words, ring, at, words);
    for (int axis = 0; axis < StateLayout.AXES; axis++) {
      ring[at + StateLayout.RATE_COLUMN + axis] = actor.rate(axis);
    }
    actor.copyColumns(ring, at);
    at += actor.layout().columnCount();
    for (ComponentRow component : actor.components) {
      if (!component.leaving) {
        component.copyColumns(ring, at);
        at += component.layout().columnCount();
      }
    }
    return actor.loggedAt;
  }

  /** Returns whether the entry at a position is still there. */
  public boolean has(long position) {
    return position >= start;
  }

  /** Returns the ring, for reading, valid until the next entry is logged. */
  public long[] cells() {
    return ring;
  }

  /** Returns where an entry starts among the {@link #cells}. */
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
}
