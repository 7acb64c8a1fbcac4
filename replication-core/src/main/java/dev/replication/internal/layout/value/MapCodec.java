package dev.replication.internal.layout.value;

import dev.replication.internal.layout.schema.TypeTable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A map, frozen as its entries in order. */
class MapCodec extends SequenceCodec {
  final EntryCodec entries;
  private final Supplier<Map<@Nullable Object, @Nullable Object>> factory;

  MapCodec(EntryCodec entries, Supplier<Map<@Nullable Object, @Nullable Object>> factory) {
    super(entries);
    this.entries = entries;
    this.factory = factory;
  }

  @Override
  final int sizeOf(Object live) {
    return ((Map<?, ?>) live).size();
  }

  @Override
  final @Nullable Object[] freezeElements(
      Object live, @Nullable Object[] old, Freezer freezer, int depth) {
    int size = sizeOf(live);
    @Nullable Object[] parts = old;
    int count = 0;
    for (Map.Entry<?, ?> entry : ((Map<?, ?>) live).entrySet()) {
      Object part = entries.freezeValue(entry, at(old, count), freezer, depth);
      if (part != null) {
        parts = put(parts, old, size, count++, part);
      }
    }
    return trim(parts, count);
  }

  @Override
  final boolean isLeftOut(@Nullable Object frozen, @Nullable Object resolved) {
    return ReferenceCodec.anyMissing(EntryCodec.keyOf(frozen), EntryCodec.keyOf(resolved));
  }

  @Override
  Object thawValue(Object resolved, @Nullable Object existing, Consumer<Runnable> callbacks) {
    Map<@Nullable Object, @Nullable Object> thawed = thawEntries(resolved, existing, callbacks);
    if (existing != null
        && Containers.refill(existing, thawed)
        && Containers.keptOrder(existing, ((Map<?, ?>) existing).keySet(), thawed.keySet())) {
      return existing;
    }
    Map<@Nullable Object, @Nullable Object> created = factory.get();
    Containers.refill(created, thawed);
    return created;
  }

  @Override
  boolean fill(@Nullable Object resolved, @Nullable Object existing, Consumer<Runnable> callbacks) {
    return (resolved == null || existing == null)
        ? resolved == existing
        : Containers.refill(existing, thawEntries(resolved, existing, callbacks));
  }

  private Map<@Nullable Object, @Nullable Object> thawEntries(
      Object resolved, @Nullable Object existing, Consumer<Runnable> callbacks) {
    Map<?, ?> old = existing != null && entries.value.fillsInPlace() ? (Map<?, ?>) existing : null;
    ElementThawer values = new ElementThawer(entries.value, callbacks);
    Map<@Nullable Object, @Nullable Object> thawed = new LinkedHashMap<>();
    for (Object entry : Node.partsOf(resolved)) {
      Object key = entries.key.thaw(EntryCodec.keyOf(entry), null, callbacks);
      Object oldValue = old == null || key == null ? null : old.get(key);
      thawed.put(key, values.thaw(EntryCodec.valueOf(entry), oldValue));
    }
    return thawed;
  }

  @Override
  int describe(TypeTable table) {
    return entries.describe(table);
  }
}
