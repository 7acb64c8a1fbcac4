package dev.replication.internal.layout.value;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the objects that classes keep in static final fields. */
final class Constants {
  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          int constant = Modifier.STATIC | Modifier.FINAL;
          return Stream.of(type.getDeclaredFields())
              .filter(field -> (field.getModifiers() & constant) == constant)
              .filter(field -> !field.getType().isPrimitive() && field.trySetAccessible())
              .toList();
        }
      };

  private Constants() {}

  /**
   * Returns whether a value is a constant of its own class, or of a class that is near its field's.
   */
  static boolean contain(Object value, Class<?> owner) {
    return near(value.getClass(), owner).anyMatch(constant -> constant == value);
  }

  /** Returns the distinct constants of exactly one class that it or a class near it declares. */
  static List<Object> of(Class<?> type) {
    Set<Object> found = Collections.newSetFromMap(new IdentityHashMap<>());
    near(type, type).filter(constant -> constant.getClass() == type).forEach(found::add);
    return List.copyOf(found);
  }

  private static Stream<Object> near(Class<?> type, Class<?> owner) {
    return Stream.concat(
            Stream.of(type, owner, owner.getSuperclass(), owner.getEnclosingClass()),
            Stream.of(owner.getInterfaces()))
        .filter(holder -> holder != null && !CodecBuilder.isFromJdk(holder))
        .flatMap(holder -> FIELDS.get(holder).stream())
        .filter(field -> field.getType() != Object.class && field.getType().isAssignableFrom(type))
        .flatMap(Constants::valueOf);
  }

  private static Stream<Object> valueOf(Field field) {
    try {
      return Stream.ofNullable(field.get(null));
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(field + " was made accessible.", e);
    }
  }
}
