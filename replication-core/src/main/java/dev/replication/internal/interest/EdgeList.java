package dev.replication.internal.interest;

import java.util.Arrays;

/**
 * Resting actors near the edge of their range, as seen from around one anchor. The rows are floats,
 * which halves what a scan reads. So the answers are only safe ones: they may have a pair judged
 * needlessly, and never miss one.
 *
 * <p>Lengths are in units of the tier's range, and places are offsets from the anchor. A row's
 * <em>excess</em> is its squared distance less its squared cull distance, and is 0 on the edge.
 */
final class EdgeList {
  /** Ten times what rounding can add to an excess. */
  private static final float TOLERANCE = 1e-6f;

  // Twice the actor's offset, and its excess at the anchor.
  private static final int X = 0;
  private static final int Y = 1;
  private static final int Z = 2;
  private static final int EXCESS = 3;
  private static final int STRIDE = 4;

  /** A viewer's offset from its anchor, which must be within the margin. */
  static final class Offset {
    private float x;
    private float y;
    private float z;
    private float squared;

    void set(Point eye, Point anchor, double scale) {
      x = (float) ((eye.x - anchor.x) * scale);
      y = (float) ((eye.y - anchor.y) * scale);
      z = (float) ((eye.z - anchor.z) * scale);
      squared = x * x + y * y + z * z;
    }
  }

  private int[] indexes = new int[1];
  private float[] rows = new float[STRIDE];
  private int size;

  /** Appends an actor from a cell, and returns its row. */
  int add(AnchorList cell, int cellRow, Point anchor, double scale) {
    double x = (cell.x(cellRow) - anchor.x) * scale;
    double y = (cell.y(cellRow) - anchor.y) * scale;
    double z = (cell.z(cellRow) - anchor.z) * scale;
    double cull = cell.cullDistance(cellRow) * scale;
    int row = append(cell.index(cellRow));
    rows[row * STRIDE + X] = (float) (2 * x);
    rows[row * STRIDE + Y] = (float) (2 * y);
    rows[row * STRIDE + Z] = (float) (2 * z);
    // Only the boundless tier has longer ones. No comparison rules out a NaN.
    rows[row * STRIDE + EXCESS] =
        cull <= 1 ? (float) (x * x + y * y + z * z - cull * cull) : Float.NaN;
    return row;
  }

  /** Appends a copy of another list's row. */
  void add(EdgeList other, int row) {
    int copy = append(other.indexes[row]) * STRIDE;
    for (int column = 0; column < STRIDE; column++) {
      rows[copy + column] = other.rows[row * STRIDE + column];
    }
  }

  /** Removes an actor's row, if it has one. */
  void removeActor(int index) {
    for (int row = 0; row < size; row++) {
      if (indexes[row] == index) {
        indexes[row] = indexes[--size];
        System.arraycopy(rows, size * STRIDE, rows, row * STRIDE, STRIDE);
        return;
      }
    }
  }

  void clear() {
    size = 0;
  }

  /**
   * Returns false only if a row is on one side of its edge from all within {@code band} of a place.
   */
  boolean isNearEdge(int row, Offset from, float band) {
    return !(Math.abs(excess(row, from)) > band * (2 + band) + TOLERANCE);
  }

  /** Has each actor judged that may be on different sides of its edge from two places. */
  void askCrossed(Offset from, Offset to, Viewer viewer) {
    // The sum and the difference of the two excesses. Comparing those mostly goes one way, where
    // the two signs would be hard to predict.
    float sumX = from.x + to.x;
    float sumY = from.y + to.y;
    float sumZ = from.z + to.z;
    float sumSquared = from.squared + to.squared;
    float stepX = from.x - to.x;
    float stepY = from.y - to.y;
    float stepZ = from.z - to.z;
    float stepSquared = from.squared - to.squared;
    float[] all = rows;
    for (int at = 0, end = size * STRIDE; at < end; at += STRIDE) {
      float sum =
          2 * all[at + EXCESS]
              + sumSquared
              - (all[at + X] * sumX + all[at + Y] * sumY + all[at + Z] * sumZ);
      float change =
          stepSquared - (all[at + X] * stepX + all[at + Y] * stepY + all[at + Z] * stepZ);
      if (!(Math.abs(sum) > Math.abs(change) + 2 * TOLERANCE)) {
        viewer.ask(indexes[at / STRIDE]);
      }
    }
  }

  /** Becomes those rows of another list that are {@link #isNearEdge}. */
  void sift(EdgeList other, Offset from, float band) {
    size = 0;
    float x = from.x;
    float y = from.y;
    float z = from.z;
    float squared = from.squared;
    float limit = band * (2 + band) + TOLERANCE;
    float[] all = other.rows;
    for (int at = 0, end = other.size * STRIDE; at < end; at += STRIDE) {
      if (!(Math.abs(
              all[at + EXCESS] + squared - (all[at + X] * x + all[at + Y] * y + all[at + Z] * z))
          > limit)) {
        add(other, at / STRIDE);
      }
    }
  }

  private float excess(int row, Offset from) {
    int at = row * STRIDE;
    return rows[at + EXCESS]
        + from.squared
        - (rows[at + X] * from.x + rows[at + Y] * from.y + rows[at + Z] * from.z);
  }

  private int append(int index) {
    if (size == indexes.length) {
      indexes = Arrays.copyOf(indexes, size + size / 4 + 2);
      rows = Arrays.copyOf(rows, indexes.length * STRIDE);
    }
    indexes[size] = index;
    return size++;
  }
}
