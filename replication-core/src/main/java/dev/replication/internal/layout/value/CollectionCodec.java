package dev.replication.internal.layout.value;

import java.util.AbstractQueue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A list, queue or set from the JDK. */
final class CollectionCodec extends SequenceCodec {
  private final Supplier<Collection<@Nullable Object>> factory;
  private final Class<?> madeType;
  private final boolean isSet;

  CollectionCodec(Codec element, Supplier<Collection<@Nullable Object>> factory) {
    super(element);
    this.factory = factory;
    madeType = factory.get().getClass();
    isSet = Set.class.isAssignableFrom(madeType);
  }

  @Override
  Collection<?> elementsOf(Object live) {
    return (Collection<?>) live;
  }

  @Override
  boolean isSet() {
    return isSet;
  }

  @Override
  Object thawValue(Object resolved, @Nullable Object existing, Thawer thawer) {
    List<@Nullable Object> elements = thawElements(resolved, reusableIn(existing), thawer);
    if (existing == null && madeType == ArrayList.class) {
      return thawer.own(elements);
    }
    Object target = Containers.choose(existing, madeType, factory, elements, thawer);
    if (!refill(target, elements, thawer)) {
      target = factory.get();
      refill(target, elements, thawer);
    }
    return thawer.own(target);
  }

  @Override
  boolean fillValue(Object resolved, Object target, Thawer thawer) {
    return refill(target, thawElements(resolved, reusableIn(target), thawer), thawer);
  }

  private @Nullable Object[] reusableIn(@Nullable Object existing) {
    return !(existing instanceof Set) && existing instanceof Collection<?> old
        ? old.toArray()
        : Node.NO_PARTS;
  }

  private static boolean refill(Object collection, List<@Nullable Object> elements, Thawer thawer) {
    Collection<@Nullable Object> target = Containers.cast(collection);
    if (target instanceof Set || target instanceof AbstractQueue) {
      Keys.check(target, elements, thawer);
    }
    if (target instanceof List<@Nullable Object> list && list.size() == elements.size()) {
      // Also serves a list of fixed size, and does not upset a loop over it.
      return Containers.refill(
          () -> Collections.copy(list, elements), 0, index -> {}, index -> false);
    }
    return Containers.refill(
        target::clear,
        elements.size(),
        index -> target.add(elements.get(index)),
        index -> elements.get(index) == null);
  }
}
