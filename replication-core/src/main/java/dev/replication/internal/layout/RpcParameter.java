package dev.replication.internal.layout;

import static java.lang.invoke.MethodType.methodType;

import dev.replication.internal.layout.value.ValueCodec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One parameter of an RPC. */
final class RpcParameter {
  /** Each of these widens to the ones after it. A char widens as a short does. */
  private static final List<Class<?>> WIDENING =
      List.of(Byte.class, Short.class, Integer.class, Long.class, Float.class, Double.class);

  private final String path;
  private final Class<?> type;
  private final Class<?> boxedType;
  private final ValueCodec codec;

  RpcParameter(String path, Class<?> type, ValueCodec codec) {
    this.path = path;
    this.type = type;
    this.boxedType = methodType(type).wrap().returnType();
    this.codec = codec;
  }

  ValueCodec codec() {
    return codec;
  }

  /** Returns the argument as the method takes it, widened as in a direct call if need be. */
  @Nullable Object convert(@Nullable Object argument) {
    if (argument == null ? !type.isPrimitive() : boxedType.isInstance(argument)) {
      return argument;
    }
    if (argument != null && type.isPrimitive() && widens(argument)) {
      return widen(argument instanceof Character c ? Integer.valueOf(c) : (Number) argument);
    }
    throw new IllegalArgumentException(
        "%1$s: the parameter is of type %2$s, and the argument is %3$s. Pass a value of type %2$s."
            .formatted(
                path,
                Names.of(type),
                argument == null ? "null" : "of type " + Names.of(argument.getClass())));
  }

  private boolean widens(Object argument) {
    int from = WIDENING.indexOf(argument instanceof Character ? Short.class : argument.getClass());
    return from >= 0 && from < WIDENING.indexOf(boxedType);
  }

  private Object widen(Number number) {
    if (type == short.class) {
      return number.shortValue();
    }
    if (type == int.class) {
      return number.intValue();
    }
    if (type == long.class) {
      return number.longValue();
    }
    if (type == float.class) {
      return number.floatValue();
    }
    return number.doubleValue();
  }
}
