package dev.replication.internal.layout.value;

import dev.replication.internal.layout.schema.Name;
import org.jspecify.annotations.Nullable;

/** One field of a struct, or component of a record. */
record StructMember(Name name, Codec codec, FieldAccess access) {
  @Nullable Object freeze(Object owner, @Nullable Object previous, Freezer freezer, int depth) {
    try {
      return access.rawGetter() != null && codec instanceof PrimitiveCodec primitive
          ? primitive.freezeRaw(access.getRaw(owner), previous, freezer)
          : codec.freeze(access.get(owner), previous, freezer, depth);
    } catch (Exception failure) {
      throw refusal(failure, owner);
    }
  }

  void thawInto(Object owner, @Nullable Object resolved, Thawer thawer) {
    try {
      Object existing = codec.isScalar() ? null : access.get(owner);
      if (access.isFinal()) {
        thawer.fillFinal(codec, resolved, existing, owner.getClass());
      } else {
        access.set(owner, codec.thaw(resolved, existing, thawer));
      }
    } catch (Exception failure) {
      throw refusal(failure, owner);
    }
  }

  /** Hands the old struct's value to the new one, whose thaw then replaces it in the same way. */
  void inherit(Object fresh, Object replaced) {
    try {
      Object old = access.get(replaced);
      Object own = access.get(fresh);
      if (!access.isFinal()) {
        access.set(fresh, old);
      } else if (old != null
          && own != null
          && old != own
          && !Constants.contain(own, fresh.getClass())) {
        codec.inherit(own, old);
      }
    } catch (Exception failure) {
      throw refusal(failure, replaced);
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
      Object existing = hasListeners && oldRecord != null ? access.get(oldRecord) : null;
      return codec.thaw(resolved, existing, thawer);
    } catch (Exception failure) {
      throw refusal(failure, oldRecord);
    }
  }

  private Refusal refusal(Exception failure, @Nullable Object owner) {
    return Refusal.of(failure).within("." + name.current(), owner);
  }
}
