package dev.replication.internal.layout.value;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One field of a struct, or component of a record. */
final class StructMember {
  final String name;
  final Codec codec;

  /** The step that it adds to an error's path. */
  final String step;

  private final MethodHandle getter;
  private final @Nullable MethodHandle rawGetter;
  private final @Nullable MethodHandle setter;

  /** Makes one; a final member has no setter. */
  StructMember(String name, Codec codec, MethodHandle getter, @Nullable MethodHandle setter)
      throws ReflectiveOperationException {
    this.name = name;
    this.codec = codec;
    step = "." + name;
    this.getter = getter.asType(MethodType.methodType(Object.class, Object.class));
    rawGetter =
        codec instanceof PrimitiveCodec primitive && !codec.isNullable()
            ? primitive.kind.rawGetter(getter)
            : null;
    this.setter =
        setter == null
            ? null
            : setter.asType(MethodType.methodType(void.class, Object.class, Object.class));
  }

  @Nullable Object freeze(Object owner, @Nullable Object previous, Freezer freezer, int depth) {
    try {
      if (rawGetter != null) {
        long raw = (long) rawGetter.invokeExact(owner);
        return ((PrimitiveCodec) codec).freezeRaw(raw, previous, freezer);
      }
      return codec.freeze((Object) getter.invokeExact(owner), previous, freezer, depth);
    } catch (Throwable failure) {
      throw Refusal.of(failure).within(step, owner);
    }
  }

  boolean isFinal() {
    return setter == null;
  }

  @Nullable Object get(Object owner) {
    try {
      return (Object) getter.invokeExact(owner);
    } catch (Throwable failure) {
      throw Refusal.of(failure);
    }
  }

  void set(Object owner, @Nullable Object value) {
    try {
      Objects.requireNonNull(setter).invokeExact(owner, value);
    } catch (Throwable failure) {
      throw Refusal.of(failure);
    }
  }

  void thawInto(Object owner, @Nullable Object resolved, Thawer thawer) {
    try {
      Object existing = codec.isScalar() ? null : (Object) getter.invokeExact(owner);
      if (setter != null) {
        setter.invokeExact(owner, codec.thaw(resolved, existing, thawer));
      } else {
        thawer.fillFinal(codec, resolved, existing, owner.getClass());
      }
    } catch (Throwable failure) {
      throw Refusal.of(failure).within(step, owner);
    }
  }

  /** Hands the old struct's value to the new one, whose thaw then replaces it in the same way. */
  void inherit(Object fresh, Object replaced) {
    try {
      Object old = (Object) getter.invokeExact(replaced);
      Object own = (Object) getter.invokeExact(fresh);
      if (setter != null) {
        setter.invokeExact(fresh, old);
      } else if (old != null
          && own != null
          && old != own
          && !Constants.contain(own, fresh.getClass())) {
        codec.inherit(own, old);
      }
    } catch (Throwable failure) {
      throw Refusal.of(failure).within(step, replaced);
    }
  }

  /**
   * Returns this component for a new record. A record is a value that the game may have kept or
   * shared, so nothing in the old one is touched, except collections that carry listeners.
   */
  @Nullable Object thawComponent(
      @Nullable Object oldRecord, @Nullable Object resolved, Thawer thawer) {
    try {
      boolean hasListeners = codec instanceof TrackedCodec;
      Object existing =
          hasListeners && oldRecord != null ? (Object) getter.invokeExact(oldRecord) : null;
      return codec.thaw(resolved, existing, thawer);
    } catch (Throwable failure) {
      throw Refusal.of(failure).within(step, oldRecord);
    }
  }
}
