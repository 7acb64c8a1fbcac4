package dev.replication.internal.layout;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.stream.Collectors;

/** How messages spell classes and members. */
final class Names {
  private Names() {}

  static String of(Class<?> type) {
    String simple = type.getSimpleName();
    return simple.isEmpty() ? type.getName() : simple;
  }

  static String of(Field field) {
    return of(field.getDeclaringClass()) + "." + field.getName();
  }

  static String of(Method method) {
    return of(method.getDeclaringClass()) + "." + method.getName();
  }

  static String withParameters(Method method) {
    return withParameters(method.getName(), method.getParameterTypes());
  }

  static String withParameters(String name, Class<?>... parameters) {
    return Arrays.stream(parameters)
        .map(Names::of)
        .collect(Collectors.joining(", ", name + "(", ")"));
  }
}
