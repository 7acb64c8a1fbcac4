package dev.replication.internal.layout;

import static java.lang.invoke.MethodType.methodType;

import dev.replication.internal.layout.value.ValueCodec;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** One parameter of an RPC. */
record RpcParameter(String path, Class<?> type, Class<?> boxedType, ValueCodec codec) {
  RpcParameter(String path, Class<?> type, ValueCodec codec) {
    this(path, type, methodType(type).wrap().returnType(), codec);
  }

  /** Returns the argument as the method takes it, widened as in a direct call if need be. */
  @Nullable Object convert(@Nullable Object argument) {
    if (argument == null ? !type.isPrimitive() : boxedType.isInstance(argument)) {
      return argument;
    }
    try {
      // Storing into an array widens a primitive by the rules of the language.
      Object holder = Array.newInstance(type, 1);
      Array.set(holder, 0, argument);
      return Array.get(holder, 0);
    } catch (IllegalArgumentException | NullPointerException unfit) {
      throw new IllegalArgumentException(
          "%1$s: the parameter is of type %2$s, and the argument is %3$s. Pass a value of type %2$s."
              .formatted(
                  path,
                  Names.of(type),
                  argument == null ? "null" : "of type " + Names.of(argument.getClass())));
    }
  }
}
