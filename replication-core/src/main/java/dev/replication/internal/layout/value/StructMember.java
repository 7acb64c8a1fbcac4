package dev.replication.internal.layout.value;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.function.Consumer;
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

  void thawInto(Object owner, @Nullable Object resolved, Consumer<Runnable> callbacks) {
    try {
      Object existing = codec.fillsInPlace() ? (Object) getter.invokeExact(owner) : null;
      if (setter != null) {
        setter.invokeExact(owner, codec.thaw(resolved, existing, callbacks));
      } else if (!codec.fill(resolved, existing, callbacks)) {
        throw new Refusal(
            "is final, and what arrived cannot be filled into its value, which is null, immutable"
                + " or of another length. Remove final.");
      }
    } catch (Throwable failure) {
      throw Refusal.of(failure).within(step, owner);
    }
  }

  /**
   * Returns this component for a new record. A record is a value that the game may have kept or
   * shared, so nothing in the old one is touched, except collections that carry listeners.
   */
  @Nullable Object thawComponent(
      @Nullable Object oldRecord, @Nullable Object resolved, Consumer<Runnable> callbacks) {
    try {
      boolean hasListeners =
          codec instanceof ReplicatedListCodec || codec instanceof ReplicatedMapCodec;
      Object existing =
          hasListeners && oldRecord != null ? (Object) getter.invokeExact(oldRecord) : null;
      return codec.thaw(resolved, existing, callbacks);
    } catch (Throwable failure) {
      throw Refusal.of(failure).within(step, oldRecord);
    }
  }
}
