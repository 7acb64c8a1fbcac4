package dev.replication;

import dev.replication.internal.layout.value.TrackedList;
import java.util.AbstractList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A list that tracks its own changes, so that an idle one costs no scan, and that tells clients of
 * each element that was added, changed or removed. Declare the field with this type: one declared
 * as {@code List} is treated as any other list.
 *
 * <p>The list cannot see a change made <em>inside</em> a mutable element: call {@link #markChanged}
 * after one, or the change waits for a sweep that looks at one element in each update. Like the
 * rest of an actor, it belongs to the thread that ticks the driver.
 *
 * <pre>{@code
 * @Replicated final ReplicatedList<Item> bag = new ReplicatedList<>();
 *
 * Soldier() {
 *   bag.addListener(new ReplicatedList.Listener<>() {
 *     @Override public void added(int index, Item item) { hud.show(index, item); }
 *   });
 * }
 * }</pre>
 *
 * @param <E> the elements: any type that replicates, null included
 */
public final class ReplicatedList<E extends @Nullable Object> extends AbstractList<E>
    implements RandomAccess {

  /**
   * Hears, on a client, the difference between one state that arrived and the next. The list
   * already holds the new state. Removals come first, from the back; then additions and changes,
   * from the front. Replaying the calls on a copy of the old state therefore gives the new one.
   *
   * @param <E> the elements
   */
  public interface Listener<E extends @Nullable Object> {
    /** An element was added, and is now at {@code index}. */
    default void added(int index, E element) {}

    /**
     * The element now at {@code index} was replaced with {@code set} or changed inside, or a
     * reference in it resolved or left.
     */
    default void changed(int index, E old, E element) {}

    /** The element that was at {@code index} was removed. */
    default void removed(int index, E element) {}
  }

  private final TrackedList<E> tracked = new TrackedList<>();

  /** Makes an empty list. */
  public ReplicatedList() {}

  /** Makes a list of the given elements. */
  public ReplicatedList(Collection<? extends E> elements) {
    addAll(elements);
  }

  /**
   * Adds a listener for the states that arrive from now on. Add it in the actor's constructor to
   * hear of the first elements too. Listeners never run on the server, or for local edits.
   */
  public void addListener(Listener<? super E> listener) {
    tracked.addListener(listener);
  }

  /** Removes a listener, which hears of no state that arrives later. */
  public void removeListener(Listener<? super E> listener) {
    tracked.removeListener(listener);
  }

  /**
   * Notes that the element at {@code index} was changed in place. A push field or a dormant actor
   * still needs its {@code markDirty()}.
   */
  public void markChanged(int index) {
    set(index, get(index));
  }

  @Override
  public int size() {
    return tracked.size();
  }

  @Override
  public E get(int index) {
    return tracked.get(index);
  }

  @Override
  public E set(int index, E element) {
    return tracked.set(index, element);
  }

  @Override
  public void add(int index, E element) {
    addAll(index, Collections.singletonList(element));
  }

  @Override
  public boolean addAll(Collection<? extends E> elements) {
    return addAll(size(), elements);
  }

  @Override
  public boolean addAll(int index, Collection<? extends E> elements) {
    int before = size();
    tracked.addAll(index, elements);
    modCount++;
    return size() > before;
  }

  @Override
  public boolean removeIf(Predicate<? super E> filter) {
    boolean any = tracked.removeIf(Objects.requireNonNull(filter, "filter"));
    modCount += any ? 1 : 0;
    return any;
  }

  @Override
  public boolean removeAll(Collection<?> elements) {
    return removeIf(elements::contains);
  }

  @Override
  public boolean retainAll(Collection<?> elements) {
    return removeIf(Predicate.not(elements::contains));
  }

  /**
   * Sorts the list. Only the elements that leave their order are sent, and told as removed and
   * added.
   */
  @Override
  @SuppressWarnings(
      "unchecked") // Without a comparator the elements are comparable, as in any list.
  public void sort(@Nullable Comparator<? super E> order) {
    tracked.sort(order != null ? order : (Comparator<? super E>) Comparator.naturalOrder());
    modCount++;
  }

  @Override
  public E remove(int index) {
    E removed = get(index);
    removeRange(index, index + 1);
    return removed;
  }

  @Override
  protected void removeRange(int fromIndex, int toIndex) {
    tracked.removeRange(fromIndex, toIndex);
    modCount++;
  }
}
