package dev.replication.internal.interest;

import dev.replication.internal.support.IndexSet;
import dev.replication.internal.world.NetworkObjectList;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds each actor's anchor: the grid cell that lists it, and its row there. */
final class Anchors {
  /** The actors that have moved lately. Every other one stands exactly on its anchor. */
  final IndexSet restless = new IndexSet();

  /** Those whose anchor is in a grid of restless actors. It follows when they are anchored anew. */
  final IndexSet anchoredRestless = new IndexSet();

  private @Nullable AnchorList[] cells = new AnchorList[0];
  private int[] rows = new int[0];

  boolean contains(int index) {
    return index < cells.length && cells[index] != null;
  }

  void add(int index, AnchorList cell, Point anchor, double cullDistance) {
    if (index >= rows.length) {
      rows = Arrays.copyOf(rows, NetworkObjectList.capacityFor(index));
      cells = Arrays.copyOf(cells, rows.length);
    }
    cells[index] = cell;
    rows[index] = cell.add(index, anchor, cullDistance);
  }

  /** Takes an actor out of its cell, and returns whether that is now empty. */
  boolean remove(int index) {
    AnchorList cell = cellOf(index);
    rows[cell.index(cell.size() - 1)] = rows[index];
    cell.remove(rows[index]);
    cells[index] = null;
    return cell.size() == 0;
  }

  void read(int index, Point into) {
    cellOf(index).readAnchor(rows[index], into);
  }

  void moveWithinCell(int index, Point anchor) {
    cellOf(index).setAnchor(rows[index], anchor);
  }

  double cullDistance(int index) {
    return cellOf(index).cullDistance(rows[index]);
  }

  int rowOf(int index) {
    return rows[index];
  }

  AnchorList cellOf(int index) {
    return Objects.requireNonNull(cells[index]);
  }
}
