package dev.replication.internal.layout.value;

import dev.replication.internal.layout.schema.SchemaType.Kind;
import dev.replication.internal.layout.schema.TypeTable;
import java.lang.reflect.Array;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An array of anything but primitives. */
final class ObjectArrayCodec extends SequenceCodec {
  private final Class<?> componentType;

  ObjectArrayCodec(Class<?> componentType, Codec element) {
    super(element);
    this.componentType = componentType;
  }

  @Override
  int sizeOf(Object live) {
    return ((Object[]) live).length;
  }

  @Override
  @Nullable Object[] freezeElements(
      Object live, @Nullable Object[] old, Freezer freezer, int depth) {
    Object[] array = (Object[]) live;
    @Nullable Object[] parts = old;
    for (int i = 0; i < array.length; i++) {
      parts =
          put(parts, old, array.length, i, element.freeze(array[i], at(old, i), freezer, depth));
    }
    return trim(parts, array.length);
  }

  @Override
  Object thawValue(Object resolved, @Nullable Object existing, Consumer<Runnable> callbacks) {
    @Nullable Object[] old = existing == null ? Node.NO_PARTS : (Object[]) existing;
    @Nullable Object[] elements = new ElementThawer(element, callbacks).thawAll(resolved, old);
    Object array =
        existing != null && old.length == elements.length
            ? existing
            : Array.newInstance(componentType, elements.length);
    System.arraycopy(elements, 0, array, 0, elements.length);
    return array;
  }

  @Override
  int describe(TypeTable table) {
    return table.add(Kind.LIST, element.describe(table));
  }
}
