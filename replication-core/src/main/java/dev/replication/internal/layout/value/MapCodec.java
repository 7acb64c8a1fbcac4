package dev.replication.internal.layout.value;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A map from the JDK, frozen as its entries in order. */
final class MapCodec extends SequenceCodec {
  private record Entries(List<@Nullable Object> keys, List<@Nullable Object> values) {}

  private final EntryCodec entries;
  private final Supplier<Map<@Nullable Object, @Nullable Object>> factory;
  private final Class<?> madeType;

  MapCodec(EntryCodec entries, Supplier<Map<@Nullable Object, @Nullable Object>> factory) {
    super(entries);
    this.entries = entries;
    this.factory = factory;
    madeType = factory.get().getClass();
  }

  @Override
  Collection<?> elementsOf(Object live) {
    return ((Map<?, ?>) live).entrySet();
  }

  @Override
  Object thawValue(Object resolved, @Nullable Object existing, Thawer thawer) {
    Entries thawed = thawEntries(resolved, (Map<?, ?>) existing, thawer);
    Object target = Containers.choose(existing, madeType, factory, thawed.keys, thawer);
    if (!refill(target, thawed, thawer)) {
      target = factory.get();
      refill(target, thawed, thawer);
    }
    return thawer.own(target);
  }

  @Override
  boolean fillValue(Object resolved, Object target, Thawer thawer) {
    return refill(target, thawEntries(resolved, (Map<?, ?>) target, thawer), thawer);
  }

  private Entries thawEntries(Object resolved, @Nullable Map<?, ?> old, Thawer thawer) {
    Node node = (Node) resolved;
    Entries thawed = new Entries(new ArrayList<>(node.size()), new ArrayList<>(node.size()));
    for (int i = 0; i < node.size(); i++) {
      Object key = entries.key.thaw(EntryCodec.keyOf(node.get(i)), null, thawer);
      Object oldValue = old == null || entries.value.isScalar() ? null : find(old, key);
      thawed.keys.add(key);
      thawed.values.add(
          thawer.thawElement(entries.value, EntryCodec.valueOf(node.get(i)), oldValue));
    }
    return thawed;
  }

  private static @Nullable Object find(Map<?, ?> map, @Nullable Object key) {
    try {
      return map.get(key);
    } catch (ClassCastException | NullPointerException cannotHoldIt) {
      return null;
    }
  }

  private static boolean refill(Object map, Entries thawed, Thawer thawer) {
    Map<@Nullable Object, @Nullable Object> target = Containers.cast(map);
    Keys.check(target, thawed.keys, thawer);
    return Containers.refill(
        target::clear,
        thawed.keys.size(),
        index -> target.put(thawed.keys.get(index), thawed.values.get(index)),
        index -> thawed.keys.get(index) == null || thawed.values.get(index) == null);
  }
}
