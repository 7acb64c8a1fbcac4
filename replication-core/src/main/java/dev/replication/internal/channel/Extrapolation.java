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
  private final long[] error = new long[StateLayout.AXES];
  private final long[] delta = new long[StateLayout.AXES];
  private long newerTick;
  private long ticksAhead;
  private long ticksBetween;
  private int correctionStart;
  private int correctionEnd;

  /**
   * Takes the states of two ticks, to predict that of a third. Returns false if one is missing.
   *
   * @param exact false on the server, which records a state only when it changes
   */
  boolean draw(StateHistory history, long olderTick, long newerTick, long tick, boolean exact) {
    this.newerTick = newerTick;
    correctionEnd = 0;
    ticksBetween = newerTick - olderTick;
    ticksAhead = tick - newerTick;
    long olderFound = history.read(olderTick, older);
    long newerFound = history.read(newerTick, newer);
    return olderFound > 0 && (!exact || (olderFound == olderTick && newerFound == newerTick));
  }

  long newerTick() {
    return newerTick;
  }

  long olderTick() {
    return newerTick - ticksBetween;
  }

  /** Returns how far a column went in each tick between the two states, if it went evenly. */
  long step(int column) {
    long travel = newer[column] - older[column];
    return ticksBetween == 1 ? travel : travel / ticksBetween;
  }

  /** Returns at which bit the correction of the location starts. */
  int correctionStart() {
    return correctionStart;
  }

  /** Returns at which bit it ends, or 0 if none has been written for this line. */
  int correctionEnd() {
    return correctionEnd;
  }

  /** Returns a column of the newer state. */
  long newest(int column) {
    return newer[column];
  }

  long predict(int column) {
    return predict(older[column], newer[column], ticksBetween, ticksAhead);
  }

  static long predict(long first, long last, long ticksBetween, long ticksAhead) {
    long travel = last - first;
    if (ticksBetween <= 1 || travel == 0) {
      return last + travel * ticksAhead;
    }
    // Whole steps apart from the rest, so that an even line is followed exactly however steep.
    long step = Math.floorDiv(travel, ticksBetween);
    long rest = (travel - step * ticksBetween) * ticksAhead;
    return last + step * ticksAhead + (2 * rest + ticksBetween) / (2 * ticksBetween);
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
    if (!layout.isMovement(field)) {
      long fromLine = words[word] - predict(column);
      long fromNewer = words[word] - newer[column];
      boolean plain = Vectors.width(fromNewer, 0, 0) < Vectors.width(fromLine, 0, 0);
      out.writeBit(plain);
      out.writeVarSigned(plain ? fromNewer : fromLine);
      return;
    }
    for (int axis = 0; axis < StateLayout.AXES; axis++) {
      error[axis] = words[word + axis] - predict(column + axis);
      delta[axis] = words[word + axis] - newer[column + axis];
    }
    int start = out.bitLength();
    writeCorrection(out, error, delta);
    if (field == StateLayout.LOCATION) {
      correctionStart = start;
      correctionEnd = out.bitLength();
    }
  }

  /** Writes a vector's error from the line, or its difference from the newer state. */
  static void writeCorrection(BitWriter out, long[] error, long[] delta) {
    int errorWidth = Vectors.width(error[0], error[1], error[2]);
    int deltaWidth = Vectors.width(delta[0], delta[1], delta[2]);
    // All ones or all zeros, as a branch would go either way.
    int plain = (deltaWidth - errorWidth) >> 31;
    out.writeBits(plain, 1);
    Vectors.write(
        out,
        (delta[0] & plain) | (error[0] & ~plain),
        (delta[1] & plain) | (error[1] & ~plain),
        (delta[2] & plain) | (error[2] & ~plain));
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
