package dev.replication.internal.channel;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.state.StateLayout;

/**
 * Predicts an actor's numbers along the line through two acknowledged states. Both ends compute the
 * same whole numbers, so only the error travels.
 *
 * <p>A correction is one bit and an error: 0 for the error from the line, 1 for the difference from
 * the newer state. The writer takes the smaller, so erratic motion costs what a plain delta would.
 */
final class Extrapolation {
  private long[] cells = {};
  private int newer;
  private int older;
  private long ticksAhead;
  private long ticksBetween;

  /** Takes the two rows, and the ticks of the older, the newer and the state to predict. */
  void set(long[] cells, int olderRow, int newerRow, long olderTick, long newerTick, long tick) {
    this.cells = cells;
    older = olderRow;
    newer = newerRow;
    ticksBetween = newerTick - olderTick;
    ticksAhead = tick - newerTick;
  }

  long predict(int column) {
    long last = cells[newer + column];
    long travel = (last - cells[older + column]) * ticksAhead;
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
    long deltaX = words[word] - cells[newer + column];
    long deltaY = vector ? words[word + 1] - cells[newer + column + 1] : 0;
    long deltaZ = vector ? words[word + 2] - cells[newer + column + 2] : 0;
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
      row[i] += plain ? cells[newer + i] : predict(i);
    }
  }
}
