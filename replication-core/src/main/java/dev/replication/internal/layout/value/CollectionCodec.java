package dev.replication.internal.layout.value;

import dev.replication.internal.layout.schema.SchemaType.Kind;
import dev.replication.internal.layout.schema.TypeTable;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.RandomAccess;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A list, queue or set from the JDK. */
final class CollectionCodec extends SequenceCodec {
  private final Supplier<Collection<@Nullable Object>> factory;
  private final boolean isSet;

  CollectionCodec(Codec element, Supplier<Collection<@Nullable Object>> factory) {
    super(element);
    this.factory = factory;
    isSet = factory.get() instanceof Set;
  }

  @Override
  int sizeOf(Object live) {
    return ((Collection<?>) live).size();
  }

  @Override
  @Nullable Object[] freezeElements(
      Object live, @Nullable Object[] old, Freezer freezer, int depth) {
    int size = sizeOf(live);
    @Nullable Object[] parts = old;
    if (live instanceof List<?> list && live instanceof RandomAccess) {
      for (int i = 0; i < size; i++) {
        parts = put(parts, old, size, i, element.freeze(list.get(i), at(old, i), freezer, depth));
      }
      return trim(parts, size);
    }
    int count = 0;
    for (Object value : (Collection<?>) live) {
      Object part = element.freeze(value, at(old, count), freezer, depth);
      boolean isGoneObject = part == null && value != null;
      if (!(isSet && isGoneObject)) {
        parts = put(parts, old, size, count++, part);
      }
    }
    return trim(parts, count);
  }

  @Override
  boolean isLeftOut(@Nullable Object frozen, @Nullable Object resolved) {
    return isSet && ReferenceCodec.anyMissing(frozen, resolved);
  }

  @Override
  Object thawValue(Object resolved, @Nullable Object existing, Consumer<Runnable> callbacks) {
    List<@Nullable Object> elements = thawElements(resolved, existing, callbacks);
    if (existing != null
        && Containers.refill(existing, elements)
        && Containers.keptOrder(existing, (Collection<?>) existing, elements)) {
      return existing;
    }
    Collection<@Nullable Object> created = factory.get();
    Containers.refill(created, elements);
    return created;
  }

  @Override
  boolean fill(@Nullable Object resolved, @Nullable Object existing, Consumer<Runnable> callbacks) {
    return (resolved == null || existing == null)
        ? resolved == existing
        : Containers.refill(existing, thawElements(resolved, existing, callbacks));
  }

  private List<@Nullable Object> thawElements(
      Object resolved, @Nullable Object existing, Consumer<Runnable> callbacks) {
    boolean reuses = !isSet && element.fillsInPlace();
    @Nullable Object[] old =
        reuses && existing instanceof Collection<?> live ? live.toArray() : Node.NO_PARTS;
    return Arrays.asList(new ElementThawer(element, callbacks).thawAll(resolved, old));
  }

  @Override
  int describe(TypeTable table) {
    return table.add(isSet ? Kind.SET : Kind.LIST, element.describe(table));
  }
}
