package dev.replication.internal.layout.value;

import dev.replication.ReplicatedList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The inside of a {@link ReplicatedList}. Each element has an id for as long as it is in the list,
 * which is how a client tells a changed element from one removed and another added.
 */
public final class TrackedList<E extends @Nullable Object>
    extends Tracked<ReplicatedList.Listener<? super E>> {
  private static @Nullable Function<ReplicatedList<?>, TrackedList<?>> bridge;

  final List<E> elements = new ArrayList<>();
  final LongArrayList ids = new LongArrayList();
  private long nextId;

  /** Lets codecs reach the inside of a list; called when its class is initialized. */
  public static void installBridge(Function<ReplicatedList<?>, TrackedList<?>> inside) {
    bridge = inside;
  }

  static TrackedList<@Nullable Object> of(Object list) {
    return Containers.cast(Objects.requireNonNull(bridge).apply((ReplicatedList<?>) list));
  }

  /** Returns the number of elements. */
  public int size() {
    return elements.size();
  }

  /** Returns an element. */
  public E get(int index) {
    return elements.get(index);
  }

  /** Replaces an element, which keeps its id. */
  public E set(int index, E element) {
    markChanged();
    return elements.set(index, element);
  }

  /** Inserts an element under a new id. */
  public void add(int index, E element) {
    elements.add(index, element);
    ids.add(index, nextId++);
    markChanged();
  }

  /** Removes the elements from {@code start} up to {@code end}. */
  public void removeRange(int start, int end) {
    elements.subList(start, end).clear();
    ids.removeElements(start, end);
    markChanged();
  }

  /** Takes on a state that arrived. */
  void replace(@Nullable Object[] entries, E[] values) {
    removeRange(0, size());
    for (int i = 0; i < entries.length; i++) {
      long id = ReplicatedListCodec.idOf(entries[i]);
      elements.add(values[i]);
      ids.add(id);
      nextId = Math.max(nextId, id + 1);
    }
    applied = entries;
    appliedValues = values;
  }
}
