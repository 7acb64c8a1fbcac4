package dev.replication.internal.layout.value;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An array of anything but primitives. */
final class ObjectArrayCodec extends SequenceCodec {
  private final Class<?> componentType;

  ObjectArrayCodec(Class<?> componentType, Codec element) {
    super(element);
    this.componentType = componentType;
  }

  @Override
  Collection<?> elementsOf(Object live) {
    return Arrays.asList((Object[]) live);
  }

  @Override
  Object thawValue(Object resolved, @Nullable Object existing, Thawer thawer) {
    @Nullable Object[] old = existing == null ? Node.NO_PARTS : (Object[]) existing;
    List<@Nullable Object> elements = thawElements(resolved, old, thawer);
    boolean reuses = old.length == elements.size() && thawer.take(existing);
    return thawer.own(
        elements.toArray(
            reuses ? old : (Object[]) Array.newInstance(componentType, elements.size())));
  }

  @Override
  boolean fillValue(Object resolved, Object target, Thawer thawer) {
    Object[] array = (Object[]) target;
    return array.length == ((Node) resolved).size()
        && thawElements(resolved, array, thawer).toArray(array) == array;
  }
}
