package dev.replication.internal.layout;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * The bytes from which each generated probe is defined. Never loaded under its own name.
 *
 * <p>The compiler treats a static final handle as a constant and inlines all of it, down to plain
 * field loads. A hidden class for each handle is what makes it static.
 */
final class ProbeTemplate extends Probe {
  private static final MethodHandle SUSPECTS = classData();

  private static MethodHandle classData() {
    try {
      return MethodHandles.classData(MethodHandles.lookup(), "_", MethodHandle.class);
    } catch (IllegalAccessException e) {
      throw new LinkageError("A probe cannot read its own class data.", e);
    }
  }

  @Override
  long suspects(
      Object target, long[] words, int wordOffset, @Nullable Object[] values, int valueOffset) {
    try {
      return (long) SUSPECTS.invokeExact(target, words, wordOffset, values, valueOffset);
    } catch (Throwable thrown) {
      throw Handles.unchecked(thrown);
    }
  }
}
