package dev.replication.internal.layout.value;

import dev.replication.ReplicatedMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The inside of a {@link ReplicatedMap}. */
public final class TrackedMap<K extends @Nullable Object, V extends @Nullable Object>
    extends Tracked<ReplicatedMap.Listener<? super K, ? super V>> {
  private static @Nullable Function<ReplicatedMap<?, ?>, TrackedMap<?, ?>> bridge;

  private final Map<K, V> entries = new LinkedHashMap<>();

  /** On a client: what the keys of the applied entries were thawed to. */
  @Nullable Object[] appliedKeys = Node.NO_PARTS;

  /** Lets codecs reach the inside of a map; called when its class is initialized. */
  public static void installBridge(Function<ReplicatedMap<?, ?>, TrackedMap<?, ?>> inside) {
    bridge = inside;
  }

  static TrackedMap<@Nullable Object, @Nullable Object> of(Object map) {
    return Containers.cast(Objects.requireNonNull(bridge).apply((ReplicatedMap<?, ?>) map));
  }

  /** Returns the entries. Whoever changes them must call {@link #markChanged}. */
  public Map<K, V> entries() {
    return entries;
  }

  /** Takes on a state that arrived. */
  void replace(@Nullable Object[] resolved, K[] keys, V[] values) {
    entries.clear();
    for (int i = 0; i < keys.length; i++) {
      entries.put(keys[i], values[i]);
    }
    applied = resolved;
    appliedKeys = keys;
    appliedValues = values;
    markChanged();
  }
}
