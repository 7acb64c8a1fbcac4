package dev.replication.internal.interest;

import java.util.Arrays;

/**
 * Actors' anchors and cull distances, side by side in memory. Scanning these is most of what
 * relevancy costs, and reading them from the actors instead would miss the cache each time.
 */
final class AnchorList {
  private static final int X = 0;
  private static final int Y = 1;
  private static final int Z = 2;
  private static final int CULL = 3;
  private static final int STRIDE = 4;

  private int[] indexes = new int[1];
  private double[] rows = new double[STRIDE];
  private int size;

  int size() {
    return size;
  }

  /** Appends a row, and returns its number. */
  int add(int index, Point anchor, double cullDistance) {
    if (size == indexes.length) {
      indexes = Arrays.copyOf(indexes, size + size / 4 + 2);
      rows = Arrays.copyOf(rows, indexes.length * STRIDE);
    }
    indexes[size] = index;
    rows[size * STRIDE + CULL] = cullDistance;
    setAnchor(size, anchor);
    return size++;
  }

  /** Removes a row by moving the last one into its place. */
  void remove(int row) {
    size--;
    indexes[row] = indexes[size];
    System.arraycopy(rows, size * STRIDE, rows, row * STRIDE, STRIDE);
  }

  void clear() {
    size = 0;
  }

  int index(int row) {
    return indexes[row];
  }

  double cullDistance(int row) {
    return rows[row * STRIDE + CULL];
  }

  double x(int row) {
    return rows[row * STRIDE + X];
  }

  double y(int row) {
    return rows[row * STRIDE + Y];
  }

  double z(int row) {
    return rows[row * STRIDE + Z];
  }

  void setAnchor(int row, Point anchor) {
    rows[row * STRIDE + X] = anchor.x;
    rows[row * STRIDE + Y] = anchor.y;
    rows[row * STRIDE + Z] = anchor.z;
  }

  void readAnchor(int row, Point into) {
    into.set(x(row), y(row), z(row));
  }

  double squaredDistance(int row, Point from) {
    return from.squaredDistanceTo(x(row), y(row), z(row));
  }
}
