package dev.replication.internal.layout;

import static java.lang.invoke.MethodType.methodType;

import dev.replication.RepNotify;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The method that a {@code RepNotify} names. */
record Notify(String qualifiedName, boolean always, boolean takesOldValue, MethodHandle handle) {

  /** Returns the field's method, or null if it has none or a mistake was noted. */
  static @Nullable Notify find(
      Field field, Class<?> valueType, Class<?> leaf, ClassAccess access, Mistakes mistakes) {
    RepNotify annotation = field.getAnnotation(RepNotify.class);
    if (annotation == null) {
      return null;
    }
    String name = annotation.value().isEmpty() ? defaultName(field) : annotation.value();
    List<Method> named = Hierarchy.methodsNamed(name, field.getDeclaringClass(), leaf);
    List<Method> fitting = named.stream().filter(method -> fits(method, valueType)).toList();
    if (fitting.isEmpty()) {
      mistakes.add(describeMissing(field, valueType, name, named));
      return null;
    }
    Method method = fitting.get(0);
    if (fitting.size() > 1 && fitting.get(1).getDeclaringClass() == method.getDeclaringClass()) {
      mistakes.add(
          Names.of(field),
          "@RepNotify could mean %s or %s."
              .formatted(Names.withParameters(method), Names.withParameters(fitting.get(1))),
          "Remove or rename one of them.");
      return null;
    }
    if (Modifier.isStatic(method.getModifiers())) {
      mistakes.add(
          Names.of(field),
          "@RepNotify names " + Names.withParameters(method) + ", which is static.",
          "Remove static.");
      return null;
    }
    boolean takesOldValue = method.getParameterCount() == 1;
    MethodHandle direct =
        access.handle(
            method.getDeclaringClass(), lookup -> lookup.unreflect(method).asFixedArity());
    MethodHandle handle =
        (takesOldValue ? direct : MethodHandles.dropArguments(direct, 1, Object.class))
            .asType(methodType(void.class, Object.class, Object.class));
    return new Notify(Names.of(method), annotation.always(), takesOldValue, handle);
  }

  void run(Object target, @Nullable Object old) throws Throwable {
    handle.invokeExact(target, old);
  }

  private static String defaultName(Field field) {
    String name = field.getName();
    return "onRep" + Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }

  private static boolean fits(Method method, Class<?> valueType) {
    Class<?>[] parameters = method.getParameterTypes();
    return parameters.length == 0
        || (parameters.length == 1 && parameters[0].isAssignableFrom(valueType));
  }

  private static String describeMissing(
      Field field, Class<?> valueType, String name, List<Method> named) {
    String found = Names.of(field.getDeclaringClass()) + " has neither";
    String fix = "Add one of them";
    if (!named.isEmpty()) {
      Method near = named.get(0);
      found = Names.of(near.getDeclaringClass()) + " has " + Names.withParameters(near);
      fix =
          (near.getParameterCount() == 1 ? "Change the parameter to " : "Take only one ")
              + Names.of(valueType);
    }
    return "%s: @RepNotify looks for %s() or %s, and %s. %s, or name another method with @RepNotify(\"...\")."
        .formatted(Names.of(field), name, Names.withParameters(name, valueType), found, fix);
  }
}
