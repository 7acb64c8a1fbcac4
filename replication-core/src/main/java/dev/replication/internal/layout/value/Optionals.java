package dev.replication.internal.layout.value;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Lets the JDK's four optional types pass for records whose one member is null when they are empty.
 */
final class Optionals {
  private static final Map<Class<?>, Class<?>> CONTENTS =
      Map.of(
          Optional.class,
          Object.class,
          OptionalInt.class,
          Integer.class,
          OptionalLong.class,
          Long.class,
          OptionalDouble.class,
          Double.class);

  private Optionals() {}

  static boolean isOptional(Class<?> type) {
    return CONTENTS.containsKey(type);
  }

  static TypeRef contentOf(TypeRef type) {
    return type.raw() == Optional.class
        ? type.argument(0)
        : new TypeRef(Objects.requireNonNull(CONTENTS.get(type.raw())), List.of());
  }

  static void define(StructCodec codec, Codec content) throws ReflectiveOperationException {
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    MethodType unwrap = MethodType.methodType(Object.class, Object.class);
    MethodHandle getter = lookup.findStatic(Optionals.class, "unwrap", unwrap);
    MethodHandle wrap =
        lookup.findStatic(Optionals.class, "wrap", unwrap.insertParameterTypes(0, Class.class));
    codec.define(
        List.of(new StructMember("value", content, getter, null)),
        wrap.bindTo(codec.type),
        List.of());
  }

  static @Nullable Object unwrap(Object optional) {
    if (optional instanceof OptionalInt number) {
      return number.isPresent() ? number.getAsInt() : null;
    } else if (optional instanceof OptionalLong number) {
      return number.isPresent() ? number.getAsLong() : null;
    } else if (optional instanceof OptionalDouble number) {
      return number.isPresent() ? number.getAsDouble() : null;
    }
    return ((Optional<?>) optional).orElse(null);
  }

  static Object wrap(Class<?> type, @Nullable Object content) {
    if (type == OptionalInt.class) {
      return content == null ? OptionalInt.empty() : OptionalInt.of((Integer) content);
    } else if (type == OptionalLong.class) {
      return content == null ? OptionalLong.empty() : OptionalLong.of((Long) content);
    } else if (type == OptionalDouble.class) {
      return content == null ? OptionalDouble.empty() : OptionalDouble.of((Double) content);
    }
    return Optional.ofNullable(content);
  }
}
