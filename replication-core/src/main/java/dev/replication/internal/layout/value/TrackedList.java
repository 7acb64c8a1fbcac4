package dev.replication.internal.layout.value;

import dev.replication.ReplicatedList;
import dev.replication.internal.support.Internals;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The inside of a {@link ReplicatedList}. Each element has an id for as long as it is in the list,
 * which is how a client tells a changed element from one removed and another added.
 */
public final class TrackedList<E extends @Nullable Object>
    extends Tracked<ReplicatedList.Listener<? super E>> {
  private static final VarHandle INSIDE = Internals.field(ReplicatedList.class, "tracked");

  private final List<Cell> cells = new ArrayList<>();
  private long nextId;

  static TrackedList<?> of(Object list) {
    return (TrackedList<?>) INSIDE.get((ReplicatedList<?>) list);
  }

  @Override
  public int size() {
    return cells.size();
  }

  /** Returns an element. */
  public E get(int index) {
    return element(cells.get(index).value);
  }

  /** Replaces an element, which keeps its id. */
  public E set(int index, E element) {
    Cell cell = cells.get(index);
    E old = element(cell.value);
    cell.value = element;
    touch(cell);
    return old;
  }

  /** Inserts elements under new ids. */
  public void addAll(int index, Collection<? extends E> elements) {
    if (Objects.checkIndex(index, size() + 1) < size()) {
      moved(cells.get(index));
    }
    List<Cell> added = new ArrayList<>(elements.size());
    elements.forEach(element -> added.add(new Cell(nextId++, element)));
    added.forEach(this::moved);
    cells.addAll(index, added);
  }

  /** Removes the elements from {@code start} up to {@code end}. */
  public void removeRange(int start, int end) {
    List<Cell> range = cells.subList(start, end);
    range.forEach(this::moved);
    range.clear();
  }

  /** Removes the elements that pass a test, and returns whether there were any. */
  public boolean removeIf(Predicate<? super E> filter) {
    return cells.removeIf(
        cell -> {
          boolean goes = filter.test(element(cell.value));
          if (goes) {
            moved(cell);
          }
          return goes;
        });
  }

  /** Sorts the elements, which keep their ids. */
  public void sort(Comparator<? super E> order) {
    List<Cell> sorted = new ArrayList<>(cells);
    sorted.sort((first, second) -> order.compare(element(first.value), element(second.value)));
    for (int i = 0; i < sorted.size(); i++) {
      Cell displaced = cells.set(i, sorted.get(i));
      if (!displaced.equals(sorted.get(i))) {
        // A sort usually follows a change to what it compares, and that may not have been marked.
        touch(displaced);
      }
    }
  }

  @Override
  List<Cell> cells() {
    return cells;
  }

  @Override
  void arrange(int settled, List<Cell> removed) {
    cells.subList(settled, cells.size()).clear();
    appliedCells.appendTo(Containers.cast(cells), settled);
  }

  @Override
  void tellRemoved(Thawer thawer, int index, Cell cell) {
    E old = element(cell.applied);
    tell(thawer, listener -> listener.removed(index, old));
  }

  @Override
  void tellAdded(Thawer thawer, int index, Cell cell) {
    nextId = Math.max(nextId, (Long) Objects.requireNonNull(cell.key) + 1);
    E now = element(cell.applied);
    tell(thawer, listener -> listener.added(index, now));
  }

  @Override
  void tellChanged(Thawer thawer, int index, Cell cell, @Nullable Object old) {
    E now = element(cell.applied);
    tell(thawer, listener -> listener.changed(index, element(old), now));
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // Only elements are stored, and E may be nullable.
  private E element(@Nullable Object value) {
    return (E) value;
  }
}
