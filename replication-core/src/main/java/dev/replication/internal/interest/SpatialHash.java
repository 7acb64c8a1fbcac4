package dev.replication.internal.interest;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An unbounded grid over x and y that stores only the cells in use. Cell numbers wrap around, so
 * places very far apart may share a cell; that costs a distance test and no more.
 */
final class SpatialHash<E extends SpatialHash.Entry> {
  /** Something in the grid. Its coordinates are its grid position, which only the grid may set. */
  static class Entry extends Point {
    int placeInCell;
  }

  private static final double FARTHEST_CELL = 0x1p62;

  private final double cellSize;
  private final Long2ObjectOpenHashMap<ObjectArrayList<E>> cells = new Long2ObjectOpenHashMap<>();
  private final LongOpenHashSet searched = new LongOpenHashSet();
  private final ObjectArrayList<E> found = new ObjectArrayList<>();

  /** The cell emptied last, which a lone mover takes along instead of making garbage. */
  private @Nullable ObjectArrayList<E> spare;

  /** Makes an empty grid. With an infinite size it has one cell. */
  SpatialHash(double cellSize) {
    this.cellSize = cellSize;
  }

  void add(E entry, Point position) {
    entry.set(position);
    ObjectArrayList<E> cell = cells.get(keyAt(entry));
    if (cell == null) {
      cell = spare != null ? spare : new ObjectArrayList<>(1);
      spare = null;
      cells.put(keyAt(entry), cell);
    }
    entry.placeInCell = cell.size();
    cell.add(entry);
  }

  void remove(E entry) {
    ObjectArrayList<E> cell = cells.get(keyAt(entry));
    cell.top().placeInCell = entry.placeInCell;
    cell.set(entry.placeInCell, cell.top());
    cell.pop();
    if (cell.isEmpty()) {
      spare = cells.remove(keyAt(entry));
    }
    found.clear(); // It must not keep the entry alive.
  }

  void move(E entry, Point position) {
    if (keyAt(entry) == keyAt(position)) {
      entry.set(position);
    } else {
      remove(entry);
      add(entry, position);
    }
  }

  /**
   * Returns the entries of the cells that come within {@code radius} of either point, once each.
   * The list is valid until the next call on this grid.
   */
  List<E> near(Point first, Point second, double radius) {
    found.clear();
    searched.clear();
    search(first, radius);
    search(second, radius);
    return found;
  }

  private void search(Point center, double radius) {
    long right = cellOf(center.x + radius);
    long bottom = cellOf(center.y - radius);
    long top = cellOf(center.y + radius);
    for (long x = cellOf(center.x - radius); x <= right; x++) {
      for (long y = bottom; y <= top; y++) {
        ObjectArrayList<E> cell = searched.add(key(x, y)) ? cells.get(key(x, y)) : null;
        if (cell != null) {
          found.addAll(cell);
        }
      }
    }
  }

  private long keyAt(Point point) {
    return key(cellOf(point.x), cellOf(point.y));
  }

  private long cellOf(double coordinate) {
    double cell = Double.isInfinite(cellSize) ? 0 : Math.floor(coordinate / cellSize);
    return (long) Math.max(-FARTHEST_CELL, Math.min(FARTHEST_CELL, cell));
  }

  private static long key(long x, long y) {
    return (x << 32) | (y & 0xffffffffL);
  }
}
