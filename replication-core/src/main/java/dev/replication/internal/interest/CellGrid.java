package dev.replication.internal.interest;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An unbounded grid over x and y that stores only the cells in use. Cell numbers wrap around, so
 * places very far apart may share a cell; that costs a distance test and no more.
 *
 * @param <C> what a cell holds
 */
final class CellGrid<C> {
  private static final double FARTHEST_CELL = 0x1p62;

  private final Long2ObjectOpenHashMap<C> cells = new Long2ObjectOpenHashMap<>();
  private final double cellsPerUnit;
  private final Supplier<C> newCell;

  /** The cell emptied last, which a lone mover takes along instead of making garbage. */
  private @Nullable C spare;

  CellGrid(double cellSize, Supplier<C> newCell) {
    cellsPerUnit = 1 / cellSize;
    this.newCell = newCell;
  }

  long keyAt(double x, double y) {
    return key(cellOf(x), cellOf(y));
  }

  /** Returns a cell, which is made if need be. */
  C cell(long key) {
    C cell = cells.get(key);
    if (cell == null) {
      cell = spare != null ? spare : newCell.get();
      spare = null;
      cells.put(key, cell);
    }
    return cell;
  }

  /** Forgets a cell that has become empty. */
  void release(long key) {
    spare = cells.remove(key);
  }

  /**
   * Fills {@code found} with the cells that reach within {@code range} of either point, once each.
   */
  void findNear(Point first, Point second, double range, List<C> found) {
    found.clear();
    long left = cellOf(first.x - range);
    long bottom = cellOf(first.y - range);
    int width = (int) (cellOf(first.x + range) - left);
    int height = (int) (cellOf(first.y + range) - bottom);
    for (long x = left; x <= left + width; x++) {
      for (long y = bottom; y <= bottom + height; y++) {
        addIfUsed(x, y, found);
      }
    }
    long right = cellOf(second.x + range);
    long top = cellOf(second.y + range);
    long lowest = cellOf(second.y - range);
    for (long x = cellOf(second.x - range); x <= right; x++) {
      for (long y = lowest; y <= top; y++) {
        if (!isWithin(x, left, width) || !isWithin(y, bottom, height)) {
          addIfUsed(x, y, found);
        }
      }
    }
  }

  private void addIfUsed(long x, long y, List<C> found) {
    C cell = cells.get(key(x, y));
    if (cell != null) {
      found.add(cell);
    }
  }

  private long cellOf(double coordinate) {
    double cell = Math.floor(coordinate * cellsPerUnit);
    return (long) Math.max(-FARTHEST_CELL, Math.min(FARTHEST_CELL, cell));
  }

  private static boolean isWithin(long cell, long start, int span) {
    int wrapped = (int) (cell - start);
    return wrapped >= 0 && wrapped <= span;
  }

  private static long key(long x, long y) {
    return (x << 32) | (y & 0xffffffffL);
  }
}
