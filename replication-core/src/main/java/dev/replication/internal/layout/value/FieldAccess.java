package dev.replication.internal.layout.value;

import static java.lang.invoke.MethodType.methodType;

import dev.replication.internal.support.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes one field as an object, or a primitive also in its raw form. The handles' types
 * are erased, so they serve classes that the library's loader cannot see.
 *
 * @param setter null if the field is final
 * @param rawGetter null unless the field is a primitive
 * @param rawSetter null unless the field is a primitive that is not final
 */
public record FieldAccess(
    MethodHandle getter,
    @Nullable MethodHandle setter,
    @Nullable MethodHandle rawGetter,
    @Nullable MethodHandle rawSetter) {
  /** For a member that only another build has, and which is never read or written. */
  public static final FieldAccess NONE =
      new FieldAccess(MethodHandles.zero(Object.class), null, null, null);

  /** Returns the access to a field, given a lookup that reaches it. */
  public static FieldAccess of(Field field, MethodHandles.Lookup lookup)
      throws IllegalAccessException {
    MethodHandle get = lookup.unreflectGetter(field);
    MethodHandle set =
        Modifier.isFinal(field.getModifiers()) ? null : lookup.unreflectSetter(field);
    Primitive kind = field.getType().isPrimitive() ? Primitive.of(field.getType()) : null;
    return new FieldAccess(
        get.asType(methodType(Object.class, Object.class)),
        set == null ? null : set.asType(methodType(void.class, Object.class, Object.class)),
        kind == null ? null : kind.rawGetter(get),
        kind == null || set == null ? null : kind.rawSetter(set));
  }

  /** Returns whether the field cannot be written. */
  public boolean isFinal() {
    return setter == null;
  }

  /** Reads a primitive. */
  public long getRaw(Object target) {
    try {
      return (long) Objects.requireNonNull(rawGetter).invokeExact(target);
    } catch (Throwable thrown) {
      throw Handles.unchecked(thrown);
    }
  }

  /** Reads anything, and boxes a primitive. */
  public @Nullable Object get(Object target) {
    try {
      return (Object) getter.invokeExact(target);
    } catch (Throwable thrown) {
      throw Handles.unchecked(thrown);
    }
  }

  /** Writes a primitive. */
  public void setRaw(Object target, long raw) {
    try {
      Objects.requireNonNull(rawSetter).invokeExact(target, raw);
    } catch (Throwable thrown) {
      throw Handles.unchecked(thrown);
    }
  }

  /** Writes anything, and unboxes a primitive. */
  public void set(Object target, @Nullable Object value) {
    try {
      Objects.requireNonNull(setter).invokeExact(target, value);
    } catch (Throwable thrown) {
      throw Handles.unchecked(thrown);
    }
  }
}
