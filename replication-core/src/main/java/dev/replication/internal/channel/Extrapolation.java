package dev.replication.internal.channel;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.state.StateHistory;
import dev.replication.internal.state.StateLayout;

/**
 * Predicts an actor's numbers along the line through two acknowledged states. Both ends compute the
 * same whole numbers, so only the error travels.
 *
 * <p>A correction is one bit and an error: 0 for the error from the line, 1 for the difference from
 * the newer state. The writer takes the smaller, so erratic motion costs what a plain delta would.
 */
final class Extrapolation {
  private final long[] newer = new long[StateLayout.MAX_COLUMNS + 1];
  private final long[] older = new long[StateLayout.MAX_COLUMNS + 1];
  private long ticksAhead;
  private long ticksBetween;

  /**
   * Takes the states of two ticks, to predict that of a third. Returns false if one is missing.
   *
   * @param exact false on the server, which records a state only when it changes
   */
  boolean draw(StateHistory history, long olderTick, long newerTick, long tick, boolean exact) {
    ticksBetween = newerTick - olderTick;
    ticksAhead = tick - newerTick;
    long olderFound = history.read(olderTick, older);
    long newerFound = history.read(newerTick, newer);
    return olderFound > 0 && (!exact || (olderFound == olderTick && newerFound == newerTick));
  }

  /** Returns a column of the newer state. */
  long newest(int column) {
    return newer[column];
  }

  long predict(int column) {
    long last = newer[column];
    long travel = (last - older[column]) * ticksAhead;
    return last
        + (ticksBetween <= 1 || travel == 0
            ? travel
            : Math.floorDiv(2 * travel + ticksBetween, 2 * ticksBetween));
  }

  boolean isExact(StateLayout layout, int field, long[] words) {
    for (int axis = 0; axis < layout.width(field); axis++) {
      if (words[layout.word(field) + axis] != predict(layout.column(field) + axis)) {
        return false;
      }
    }
    return true;
  }

  void writeCorrection(BitWriter out, StateLayout layout, int field, long[] words) {
    int word = layout.word(field);
    int column = layout.column(field);
    boolean vector = layout.isMovement(field);
    long errorX = words[word] - predict(column);
    long errorY = vector ? words[word + 1] - predict(column + 1) : 0;
    long errorZ = vector ? words[word + 2] - predict(column + 2) : 0;
    long deltaX = words[word] - newer[column];
    long deltaY = vector ? words[word + 1] - newer[column + 1] : 0;
    long deltaZ = vector ? words[word + 2] - newer[column + 2] : 0;
    boolean plain = Vectors.width(deltaX, deltaY, deltaZ) < Vectors.width(errorX, errorY, errorZ);
    out.writeBit(plain);
    if (!vector) {
      out.writeVarSigned(plain ? deltaX : errorX);
    } else if (plain) {
      Vectors.write(out, deltaX, deltaY, deltaZ);
    } else {
      Vectors.write(out, errorX, errorY, errorZ);
    }
  }

  void readCorrection(BitReader in, StateLayout layout, int field, long[] row) {
    int column = layout.column(field);
    boolean plain = in.readBit();
    if (layout.isMovement(field)) {
      Vectors.read(in, row, column);
    } else {
      row[column] = in.readVarSigned();
    }
    for (int i = column; i < column + layout.width(field); i++) {
      row[i] += plain ? newer[i] : predict(i);
    }
  }
}
