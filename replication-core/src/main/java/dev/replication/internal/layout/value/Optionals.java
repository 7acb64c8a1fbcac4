package dev.replication.internal.layout.value;

import dev.replication.internal.layout.schema.Name;
import dev.replication.internal.support.Handles;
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
  static final String MEMBER = "value";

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

  private static final MethodHandle UNWRAP = find("unwrap", Object.class);
  private static final MethodHandle WRAP = find("wrap", Class.class, Object.class);

  private Optionals() {}

  static boolean isOptional(Class<?> type) {
    return CONTENTS.containsKey(type);
  }

  static TypeRef contentOf(TypeRef type) {
    return type.raw() == Optional.class
        ? type.argument(0)
        : new TypeRef(Objects.requireNonNull(CONTENTS.get(type.raw())), List.of());
  }

  static StructCodec codecOf(TypeRef type, Codec content) {
    StructCodec codec = new StructCodec(type.raw(), type);
    StructMember value =
        new StructMember(Name.of(MEMBER), content, new FieldAccess(UNWRAP, null, null, null));
    codec.define(List.of(value), WRAP.bindTo(type.raw()), List.of());
    return codec;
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

  private static MethodHandle find(String name, Class<?>... parameters) {
    return Handles.findStatic(
        MethodHandles.lookup(),
        Optionals.class,
        name,
        MethodType.methodType(Object.class, parameters));
  }
}
