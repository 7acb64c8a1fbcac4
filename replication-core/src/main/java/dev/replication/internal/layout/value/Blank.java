package dev.replication.internal.layout.value;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes the value that says nothing: numbers 0, flags false, enums their first, the rest empty. */
public final class Blank {
  private Blank() {}

  /**
   * Returns the blank of a value, which it may change. Arrays keep their length.
   *
   * @throws ValueException if the type has none
   */
  public static @Nullable Object of(ValueCodec codec, Object scratch) {
    return of(codec.codec(), scratch);
  }

  private static @Nullable Object of(Codec codec, @Nullable Object live) {
    if (live == null) {
      return null;
    } else if (codec instanceof PrimitiveCodec number) {
      return number.kind.box(0);
    } else if (codec instanceof EnumCodec choice) {
      return choice.constants[0];
    } else if (codec instanceof StringCodec) {
      return "";
    } else if (codec instanceof StructCodec struct) {
      return ofStruct(struct, live);
    } else if (codec instanceof PrimitiveArrayCodec array) {
      fill(array.element, live);
    } else if (codec instanceof ObjectArrayCodec array) {
      fill(array.element, live);
    } else if (live instanceof Collection<?> elements) {
      elements.clear();
    } else if (live instanceof Map<?, ?> entries) {
      entries.clear();
    } else {
      throw new ValueException("a " + live.getClass().getSimpleName() + " has no blank value");
    }
    return live;
  }

  private static Object ofStruct(StructCodec struct, Object live) {
    @Nullable Object[] parts = new Object[struct.members.length];
    if (!Optionals.isOptional(struct.type)) {
      Arrays.setAll(
          parts, i -> of(struct.members[i].codec(), struct.members[i].access().get(live)));
    }
    if (struct.isRecord) {
      return struct.create(parts);
    }
    for (int i = 0; i < parts.length; i++) {
      if (!struct.members[i].access().isFinal()) {
        struct.members[i].access().set(live, parts[i]);
      }
    }
    return live;
  }

  private static void fill(Codec element, Object array) {
    for (int i = 0; i < Array.getLength(array); i++) {
      Array.set(array, i, of(element, Array.get(array, i)));
    }
  }
}
