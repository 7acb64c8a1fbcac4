package dev.replication.internal.driver;

import java.lang.reflect.Field;

/** Reaches the two private fields through which a fuzzer gets behind the encryption. */
final class Privates {
  private Privates() {}

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  static <T> T get(Object owner, String name) {
    try {
      return (T) field(owner, name).get(owner);
    } catch (ReflectiveOperationException error) {
      throw new LinkageError(name, error);
    }
  }

  static void set(Object owner, String name, Object value) {
    try {
      field(owner, name).set(owner, value);
    } catch (ReflectiveOperationException error) {
      throw new LinkageError(name, error);
    }
  }

  private static Field field(Object owner, String name) throws NoSuchFieldException {
    Field field = owner.getClass().getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }
}
