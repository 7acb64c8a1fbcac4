package dev.replication.internal.layout;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes one field: a primitive or an enum in its raw form, anything else as an object.
 * The handles' types are erased, so they serve classes that the library's loader cannot see.
 */
final class FieldAccess {
  private static final MethodHandle FLOAT_TO_BITS =
      find(Float.class, "floatToRawIntBits", int.class, float.class);
  private static final MethodHandle BITS_TO_FLOAT =
      find(Float.class, "intBitsToFloat", float.class, int.class);
  private static final MethodHandle DOUBLE_TO_BITS =
      find(Double.class, "doubleToRawLongBits", long.class, double.class);
  private static final MethodHandle BITS_TO_DOUBLE =
      find(Double.class, "longBitsToDouble", double.class, long.class);
  private static final MethodHandle ENUM_TO_WORD =
      find(EnumWord.class, "wordOf", long.class, Enum.class);

  private final MethodHandle getter;
  private final @Nullable MethodHandle setter;

  FieldAccess(Field field, @Nullable WordCodec word, ClassAccess access) {
    Class<?> owner = field.getDeclaringClass();
    getter = adaptGetter(access.handle(owner, lookup -> lookup.unreflectGetter(field)), word);
    setter =
        Modifier.isFinal(field.getModifiers())
            ? null
            : adaptSetter(access.handle(owner, lookup -> lookup.unreflectSetter(field)));
  }

  /** Returns the handle behind {@link #getRaw} or {@link #get}, whichever the field has. */
  MethodHandle getter() {
    return getter;
  }

  boolean isFinal() {
    return setter == null;
  }

  long getRaw(Object target) {
    try {
      return (long) getter.invokeExact(target);
    } catch (Throwable thrown) {
      throw Handles.unchecked(thrown);
    }
  }

  @Nullable Object get(Object target) {
    try {
      return (Object) getter.invokeExact(target);
    } catch (Throwable thrown) {
      throw Handles.unchecked(thrown);
    }
  }

  /** Writes a primitive. */
  void setRaw(Object target, long raw) {
    try {
      Objects.requireNonNull(setter).invokeExact(target, raw);
    } catch (Throwable thrown) {
      throw Handles.unchecked(thrown);
    }
  }

  /** Writes anything but a primitive. */
  void set(Object target, @Nullable Object value) {
    try {
      Objects.requireNonNull(setter).invokeExact(target, value);
    } catch (Throwable thrown) {
      throw Handles.unchecked(thrown);
    }
  }

  private static MethodHandle adaptGetter(MethodHandle getter, @Nullable WordCodec word) {
    Class<?> type = getter.type().returnType();
    if (word instanceof EnumWord) {
      return MethodHandles.filterReturnValue(
          getter.asType(methodType(Enum.class, Object.class)), ENUM_TO_WORD);
    }
    if (word == null || word instanceof ReferenceWord) {
      return getter.asType(methodType(Object.class, Object.class));
    }
    MethodHandle whole = getter;
    if (type == float.class || type == double.class) {
      whole =
          MethodHandles.filterReturnValue(
              getter, type == float.class ? FLOAT_TO_BITS : DOUBLE_TO_BITS);
    }
    return MethodHandles.explicitCastArguments(whole, methodType(long.class, Object.class));
  }

  private static MethodHandle adaptSetter(MethodHandle setter) {
    Class<?> type = setter.type().parameterType(1);
    if (!type.isPrimitive()) {
      return setter.asType(methodType(void.class, Object.class, Object.class));
    }
    MethodHandle whole = setter;
    if (type == float.class || type == double.class) {
      whole =
          MethodHandles.filterArguments(
              setter, 1, type == float.class ? BITS_TO_FLOAT : BITS_TO_DOUBLE);
    }
    return MethodHandles.explicitCastArguments(
        whole, methodType(void.class, Object.class, long.class));
  }

  private static MethodHandle find(Class<?> owner, String name, Class<?> to, Class<?> from) {
    return Handles.findStatic(MethodHandles.lookup(), owner, name, methodType(to, from));
  }
}
