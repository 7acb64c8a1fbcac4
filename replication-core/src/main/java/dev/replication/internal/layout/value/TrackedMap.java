package dev.replication.internal.layout.value;

import dev.replication.ReplicatedMap;
import dev.replication.internal.support.Internals;
import java.lang.invoke.VarHandle;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The inside of a {@link ReplicatedMap}. */
@SuppressWarnings({
  "unchecked",
  "NullAway"
}) // Only keys and values are stored, which may be nullable.
public final class TrackedMap<K extends @Nullable Object, V extends @Nullable Object>
    extends Tracked<ReplicatedMap.Listener<? super K, ? super V>> {
  private static final VarHandle INSIDE = Internals.field(ReplicatedMap.class, "tracked");

  private final Map<@Nullable Object, Cell> byKey = new LinkedHashMap<>();

  /**
   * The cells by index, for freezing. A removed one stays, since finding it would take a search,
   * until such are the most and this is dropped.
   */
  private @Nullable List<Cell> cells;

  static TrackedMap<?, ?> of(Object map) {
    return (TrackedMap<?, ?>) INSIDE.get((ReplicatedMap<?, ?>) map);
  }

  @Override
  public int size() {
    return byKey.size();
  }

  /** Returns whether a key has an entry. */
  public boolean containsKey(@Nullable Object key) {
    return byKey.containsKey(key);
  }

  /** Returns a key's value, or null. */
  public @Nullable V get(@Nullable Object key) {
    Cell cell = byKey.get(key);
    return cell == null ? null : (V) cell.value;
  }

  /** Sets a key's value, and returns the old one or null. */
  public @Nullable V put(K key, V value) {
    Cell cell = byKey.get(key);
    if (cell == null) {
      cell = new Cell(key, null);
      byKey.put(key, cell);
      if (cells != null) {
        cells.add(cell);
      }
    }
    return set(cell, value);
  }

  /** Notes that a key's value, if it has one, was changed in place. */
  public void markChanged(K key) {
    Cell cell = byKey.get(key);
    if (cell != null) {
      touch(cell);
    }
  }

  /** Removes a key, and returns its value or null. */
  public @Nullable V remove(@Nullable Object key) {
    Cell cell = byKey.remove(key);
    return cell == null ? null : retire(cell);
  }

  /** Returns the entries in order. Changes made through them are tracked too. */
  public Iterator<Map.Entry<K, V>> iterator() {
    Iterator<Cell> inner = byKey.values().iterator();
    return new Iterator<>() {
      private @Nullable Cell current;

      @Override
      public boolean hasNext() {
        return inner.hasNext();
      }

      @Override
      public Map.Entry<K, V> next() {
        Cell cell = inner.next();
        current = cell;
        return new AbstractMap.SimpleEntry<>((K) cell.key, (V) cell.value) {
          private static final long serialVersionUID = 1;

          @Override
          public V setValue(V value) {
            super.setValue(value);
            return set(cell, value);
          }
        };
      }

      @Override
      public void remove() {
        inner.remove();
        retire(current);
      }
    };
  }

  @Override
  List<Cell> cells() {
    if (cells == null) {
      cells = new ArrayList<>(byKey.values());
      cells.forEach(Cell::dropPage);
    }
    return cells;
  }

  @Override
  void arrange(int settled, List<Cell> removed) {
    cells = null;
    if (settled == 0) {
      byKey.clear();
    }
    removed.forEach(cell -> byKey.remove(cell.key));
    for (int i = settled; i < appliedCells.size(); i++) {
      Cell cell = (Cell) appliedCells.get(i);
      cell.isRemoved = false;
      byKey.remove(cell.key);
      byKey.put(cell.key, cell);
    }
  }

  @Override
  void tellRemoved(Thawer thawer, int index, Cell cell) {
    V old = (V) cell.applied;
    tell(thawer, listener -> listener.removed((K) cell.key, old));
  }

  @Override
  void tellAdded(Thawer thawer, int index, Cell cell) {
    V now = (V) cell.applied;
    tell(thawer, listener -> listener.added((K) cell.key, now));
  }

  @Override
  void tellChanged(Thawer thawer, int index, Cell cell, @Nullable Object old) {
    V now = (V) cell.applied;
    tell(thawer, listener -> listener.changed((K) cell.key, (V) old, now));
  }

  private V set(Cell cell, V value) {
    V old = (V) cell.value;
    cell.value = value;
    touch(cell);
    return old;
  }

  private V retire(Cell cell) {
    cell.isRemoved = true;
    if (cells != null && cells.size() > 2 * byKey.size() + Rope.CHUNK) {
      cells = null;
    }
    return set(cell, null);
  }
}
