package dev.replication.internal.layout.value;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The inside of a collection that tracks its own changes. Owned by the ticking thread.
 *
 * <p>Each element is a {@link Cell}. An edit marks its cell and the cell's page, and a freeze makes
 * new chunks only for marked pages, so it costs what was edited plus one step for each page. {@link
 * TrackedUpdate} is the client's half.
 */
abstract class Tracked<L> {
  /**
   * Replaced and never changed, so that callbacks go to those who listened when a state arrived.
   */
  List<L> listeners = List.of();

  /** On a client: the resolved entries that were last applied, and the cell of each. */
  Node applied = Node.EMPTY;

  Node appliedCells = Node.EMPTY;

  /** Whether the game has edited it since a state was last applied. */
  boolean isEdited;

  /** Whether a key, here or further in, is found by what may be an object's replicated fields. */
  boolean keysByState;

  private @Nullable TrackedCodec frozenBy;
  private @Nullable Node frozen;
  private boolean isChanged;
  private int swept;

  /** Returns the cells in order, among which may be removed ones. */
  abstract List<Cell> cells();

  /** Takes on the applied cells. The first {@code settled} are already in their places. */
  abstract void arrange(int settled, List<Cell> removed);

  abstract void tellRemoved(Thawer thawer, int index, Cell cell);

  abstract void tellAdded(Thawer thawer, int index, Cell cell);

  abstract void tellChanged(Thawer thawer, int index, Cell cell, @Nullable Object old);

  /** Returns the number of elements. */
  public abstract int size();

  /** Adds a listener. */
  public final void addListener(L listener) {
    Objects.requireNonNull(listener, "listener");
    listeners = Stream.concat(listeners.stream(), Stream.of(listener)).toList();
  }

  /** Removes a listener. */
  public final void removeListener(L listener) {
    listeners = listeners.stream().filter(other -> !other.equals(listener)).toList();
  }

  /** Queues a call for each listener apart, so that one that throws costs the others nothing. */
  final void tell(Thawer thawer, Consumer<L> event) {
    for (L listener : listeners) {
      thawer.later(() -> event.accept(listener));
    }
  }

  /** Notes that a cell came, went, or has a new neighbour. */
  final void moved(Cell cell) {
    cell.dropPage();
    isChanged = true;
    isEdited = true;
  }

  /** Notes that a cell's value may have changed. */
  final void touch(Cell cell) {
    cell.isStale = true;
    moved(cell);
  }

  /** Makes the next freeze start afresh, as after a state was applied. */
  final void forgetFrozen() {
    frozenBy = null;
    frozen = null;
  }

  @SuppressWarnings(
      "ReferenceEquality") // The marks count from the very tree that was returned last.
  final Node freeze(TrackedCodec codec, @Nullable Object previous, Freezer freezer, int depth) {
    List<Cell> cells = cells();
    if (codec != frozenBy) {
      frozenBy = codec;
      for (Cell cell : cells) {
        cell.frozen = null;
        cell.isStale = true;
        cell.dropPage();
      }
      isChanged = true;
    } else if (previous == null || previous != frozen) {
      cells.forEach(cell -> refreeze(cell, codec, freezer, depth));
    } else if (!cells.isEmpty() && !codec.entries.value.isScalar()) {
      // One element a time, so that a forgotten markChanged makes a change late and not lost.
      swept = (swept + 1) % cells.size();
      refreeze(cells.get(swept), codec, freezer, depth);
    }
    if (isChanged || frozen == null) {
      frozen = codec.join(chunksOf(cells, codec, freezer, depth));
      isChanged = false;
    }
    if (previous instanceof Node same && same.equals(frozen)) {
      frozen = same;
    }
    return frozen;
  }

  private void refreeze(Cell cell, TrackedCodec codec, Freezer freezer, int depth) {
    Object before = cell.frozen;
    cell.isStale = true;
    try {
      cell.frozen = cell.isRemoved ? null : codec.entries.freezeValue(cell, before, freezer, depth);
      cell.isStale = false;
    } finally {
      if (cell.isStale || cell.frozen != before) {
        cell.dropPage();
        isChanged = true;
      }
    }
  }

  private List<Node> chunksOf(List<Cell> cells, TrackedCodec codec, Freezer freezer, int depth) {
    List<Node> chunks = new ArrayList<>();
    int start = 0;
    while (start < cells.size()) {
      Cell.Page page = cells.get(start).page;
      if (page != null && page.chunk != null && page.cellCount >= Rope.LEAST_CHUNK) {
        chunks.add(page.chunk);
        start += page.cellCount;
        continue;
      }
      int end = endOfChanges(cells, start);
      for (int pages = (end - start + Rope.CHUNK - 1) / Rope.CHUNK; pages > 0; pages--) {
        int count = (end - start) / pages;
        chunks.add(newPage(cells.subList(start, start + count), codec, freezer, depth));
        start += count;
      }
    }
    chunks.removeIf(chunk -> chunk.size() == 0);
    return chunks;
  }

  /** Returns where the next page starts that can stay, leaving enough before it for a page. */
  private static int endOfChanges(List<Cell> cells, int start) {
    int end = start;
    while (end < cells.size()) {
      Cell.Page page = cells.get(end).page;
      boolean intact = page != null && page.chunk != null;
      if (intact && end - start >= Rope.LEAST_CHUNK) {
        break;
      }
      end += page != null && intact ? page.cellCount : 1;
    }
    return end;
  }

  private Node newPage(List<Cell> cells, TrackedCodec codec, Freezer freezer, int depth) {
    List<Object> entries = new ArrayList<>(cells.size());
    cells.forEach(Cell::dropPage);
    for (Cell cell : cells) {
      if (cell.isStale) {
        refreeze(cell, codec, freezer, depth);
      }
      if (cell.frozen != null) {
        entries.add(cell.frozen);
      }
    }
    Node chunk = codec.chunk(entries.toArray());
    Cell.Page page = new Cell.Page(cells.size(), chunk);
    cells.forEach(cell -> cell.page = page);
    return chunk;
  }
}
