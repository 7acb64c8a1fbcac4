package dev.replication.internal.layout.value;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Thaws the elements of one container, each into an old element where that is safe. */
final class ElementThawer {
  private final Codec codec;
  private final Consumer<Runnable> callbacks;

  /** A container may hold one object twice, and it cannot take two different values. */
  private @Nullable Set<Object> reused;

  ElementThawer(Codec codec, Consumer<Runnable> callbacks) {
    this.codec = codec;
    this.callbacks = callbacks;
  }

  /** Thaws elements into those that stand at the same index in {@code old}. */
  @Nullable Object[] thawAll(Object resolved, @Nullable Object[] old) {
    @Nullable Object[] parts = Node.partsOf(resolved);
    @Nullable Object[] elements = new Object[parts.length];
    for (int i = 0; i < parts.length; i++) {
      elements[i] = thaw(parts[i], SequenceCodec.at(old, i));
    }
    return elements;
  }

  @Nullable Object thaw(@Nullable Object resolved, @Nullable Object old) {
    try {
      return codec.thaw(resolved, old != null && mayReuse(old) ? old : null, callbacks);
    } catch (RuntimeException failure) {
      throw Refusal.of(failure).within(SequenceCodec.STEP, null);
    }
  }

  /** Thaws an element that the sender did not change, so that it stays the same object. */
  @Nullable Object refresh(@Nullable Object resolved, @Nullable Object old) {
    return codec.fillsInPlace() ? thaw(resolved, old) : old;
  }

  private boolean mayReuse(Object old) {
    if (!codec.fillsInPlace()) {
      return false;
    }
    if (reused == null) {
      reused = Collections.newSetFromMap(new IdentityHashMap<>());
    }
    return reused.add(old);
  }
}
