package dev.replication.internal.state;

import java.util.Arrays;

/** For each row of {@link Courses}, the line that its actor is expected to keep to. */
final class Lines {
  /** An actor that needs a new line more often than once in this many ticks is erratic. */
  private static final int TICKS_PER_LINE = 4;

  private static final int LINES_FORGIVEN = 3;

  // In whole steps of the precision: where it is at tick 0, and how far it goes in a tick.
  private static final int ORIGIN = 0;
  private static final int STEP = StateLayout.AXES;
  private static final int STRIDE = 2 * StateLayout.AXES;

  private long[] lines = new long[0];

  /** Each new line adds to this, so it runs ahead of the present only while they come fast. */
  private long[] erraticUntil = new long[0];

  /** Makes room for a row, and forgets its last actor. */
  void open(int row) {
    if (row == erraticUntil.length) {
      erraticUntil = Arrays.copyOf(erraticUntil, row + row / 4 + 16);
      lines = Arrays.copyOf(lines, erraticUntil.length * STRIDE);
    }
    erraticUntil[row] = 0;
  }

  void copy(int fromRow, int toRow) {
    System.arraycopy(lines, fromRow * STRIDE, lines, toRow * STRIDE, STRIDE);
    erraticUntil[toRow] = erraticUntil[fromRow];
  }

  /** Draws a line that is at a location at a tick. */
  void draw(int row, long[] location, long tick, long dx, long dy, long dz) {
    int line = row * STRIDE;
    lines[line + STEP] = dx;
    lines[line + STEP + 1] = dy;
    lines[line + STEP + 2] = dz;
    for (int axis = 0; axis < StateLayout.AXES; axis++) {
      lines[line + ORIGIN + axis] = location[axis] - step(row, axis) * tick;
    }
  }

  /**
   * Counts the need for a new line. If there have been too many of late, says so and starts anew.
   */
  boolean countNewLine(int row, long tick) {
    long until = Math.max(erraticUntil[row], tick) + TICKS_PER_LINE;
    boolean erratic = until > tick + LINES_FORGIVEN * TICKS_PER_LINE;
    erraticUntil[row] = erratic ? 0 : until;
    return erratic;
  }

  long step(int row, int axis) {
    return lines[row * STRIDE + STEP + axis];
  }

  double stepLength(int row) {
    double squared = 0;
    for (int axis = 0; axis < StateLayout.AXES; axis++) {
      squared += (double) step(row, axis) * step(row, axis);
    }
    return Math.sqrt(squared);
  }

  /** Returns whether a row's place is where its line is at a tick. */
  boolean isAt(int row, long tick, Places places, MovementPrecision precision) {
    return precision.roundsTo(places.x(row), at(row, tick, 0))
        && precision.roundsTo(places.y(row), at(row, tick, 1))
        && precision.roundsTo(places.z(row), at(row, tick, 2));
  }

  private long at(int row, long tick, int axis) {
    return lines[row * STRIDE + ORIGIN + axis] + step(row, axis) * tick;
  }
}
