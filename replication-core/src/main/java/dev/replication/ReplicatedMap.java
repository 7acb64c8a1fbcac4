package dev.replication;

import dev.replication.internal.layout.value.TrackedMap;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A map, in insertion order, that tracks its own changes, so that an idle one costs no scan, and
 * that tells clients of each entry that was added, changed or removed. Declare the field with this
 * type: one declared as {@code Map} is treated as any other map.
 *
 * <p>The map cannot see a change made <em>inside</em> a mutable value: call {@link #markChanged}
 * after one, or the change waits for a sweep that looks at one value in each update. Like the rest
 * of an actor, it belongs to the thread that ticks the driver.
 *
 * @param <K> the keys: any type that replicates
 * @param <V> the values: any type that replicates, null included
 */
public final class ReplicatedMap<K extends @Nullable Object, V extends @Nullable Object>
    extends AbstractMap<K, V> {

  /**
   * Hears, on a client, the difference between one state that arrived and the next. The map already
   * holds the new state. Removals come first; then additions and changes, in the map's order.
   *
   * @param <K> the keys
   * @param <V> the values
   */
  public interface Listener<K extends @Nullable Object, V extends @Nullable Object> {
    /** An entry was added, or the object that is its key arrived. */
    default void added(K key, V value) {}

    /** A key's value was replaced or changed inside, or a reference in it resolved or left. */
    default void changed(K key, V old, V value) {}

    /** An entry was removed, or the object that is its key left. */
    default void removed(K key, V value) {}
  }

  private final TrackedMap<K, V> tracked = new TrackedMap<>();

  /** Makes an empty map. */
  public ReplicatedMap() {}

  /** Makes a map of the given entries. */
  public ReplicatedMap(Map<? extends K, ? extends V> entries) {
    putAll(entries);
  }

  /**
   * Adds a listener for the states that arrive from now on. Add it in the actor's constructor to
   * hear of the first entries too. Listeners never run on the server, or for local edits.
   */
  public void addListener(Listener<? super K, ? super V> listener) {
    tracked.addListener(listener);
  }

  /** Removes a listener, which hears of no state that arrives later. */
  public void removeListener(Listener<? super K, ? super V> listener) {
    tracked.removeListener(listener);
  }

  /**
   * Notes that the value of {@code key}, if it has one, was changed in place. A push field or a
   * dormant actor still needs its {@code markDirty()}.
   */
  public void markChanged(K key) {
    tracked.markChanged(key);
  }

  @Override
  public int size() {
    return tracked.size();
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return tracked.containsKey(key);
  }

  @Override
  public @Nullable V get(@Nullable Object key) {
    return tracked.get(key);
  }

  @Override
  public @Nullable V put(K key, V value) {
    return tracked.put(key, value);
  }

  @Override
  public @Nullable V remove(@Nullable Object key) {
    return tracked.remove(key);
  }

  @Override
  public Set<K> keySet() {
    Set<K> keys = super.keySet();
    return new AbstractSet<>() {
      @Override
      public int size() {
        return keys.size();
      }

      @Override
      public Iterator<K> iterator() {
        return keys.iterator();
      }

      @Override
      public boolean contains(@Nullable Object key) {
        return containsKey(key);
      }

      @Override
      public boolean remove(@Nullable Object key) {
        boolean had = containsKey(key);
        ReplicatedMap.this.remove(key);
        return had;
      }
    };
  }

  @Override
  public Set<Entry<K, V>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public int size() {
        return ReplicatedMap.this.size();
      }

      @Override
      public Iterator<Entry<K, V>> iterator() {
        return tracked.iterator();
      }
    };
  }
}
