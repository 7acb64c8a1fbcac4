package dev.replication.internal.layout.value;

import dev.replication.ReplicatedMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A {@link ReplicatedMap}, which travels as any other map does. */
final class ReplicatedMapCodec extends MapCodec {
  ReplicatedMapCodec(EntryCodec entries) {
    super(entries, ReplicatedMap::new);
  }

  @Override
  Object freezeValue(Object live, @Nullable Object previous, Freezer freezer, int depth) {
    TrackedMap<?, ?> map = TrackedMap.of(live);
    if (previous != null && previous == map.frozen) {
      return previous;
    }
    Object frozen = super.freezeValue(map.entries(), previous, freezer, depth);
    map.frozen = frozen;
    return frozen;
  }

  @Override
  Object thawValue(Object resolved, @Nullable Object existing, Consumer<Runnable> callbacks) {
    Object live = existing == null ? new ReplicatedMap<>() : existing;
    TrackedMap<@Nullable Object, @Nullable Object> map = TrackedMap.of(live);
    @Nullable Object[] parts = Node.partsOf(resolved);
    int[] sources = map.sourcesOf(parts);
    @Nullable Object[] values = map.thawValues(entries.value, parts, sources, callbacks);
    @Nullable Object[] keys = new Object[parts.length];
    ElementThawer keyThawer = new ElementThawer(entries.key, callbacks);
    for (int i = 0; i < parts.length; i++) {
      Object key = EntryCodec.keyOf(parts[i]);
      keys[i] = sources[i] < 0 ? keyThawer.thaw(key, null) : map.appliedKeys[sources[i]];
    }
    if (!map.listeners.isEmpty()) {
      map.removedBy(sources).stream().forEach(index -> tellRemoved(map, index, callbacks));
      for (int i = 0; i < parts.length; i++) {
        if (!map.isUnchanged(parts[i], sources[i])) {
          tellPut(map, sources[i], keys[i], values[i], callbacks);
        }
      }
    }
    map.replace(parts, keys, values);
    return live;
  }

  @Override
  boolean fill(@Nullable Object resolved, @Nullable Object existing, Consumer<Runnable> callbacks) {
    return thaw(resolved, existing, callbacks) == existing;
  }

  private static void tellRemoved(
      TrackedMap<@Nullable Object, @Nullable Object> map, int index, Consumer<Runnable> callbacks) {
    Object key = map.appliedKeys[index];
    Object old = map.appliedValues[index];
    map.tell(callbacks, listener -> listener.removed(key, old));
  }

  @SuppressWarnings("NullAway") // It does not see that the listeners here accept null.
  private void tellPut(
      TrackedMap<@Nullable Object, @Nullable Object> map,
      int source,
      @Nullable Object key,
      @Nullable Object value,
      Consumer<Runnable> callbacks) {
    if (source < 0) {
      map.tell(callbacks, listener -> listener.added(key, value));
    } else {
      Object old = map.oldValue(entries.value, source);
      map.tell(callbacks, listener -> listener.changed(key, old, value));
    }
  }
}
