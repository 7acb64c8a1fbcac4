package dev.replication.internal.layout;

import dev.replication.internal.support.Handles;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Objects;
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

  /** The loop is here so that each class has its own, with its tests inlined. */
  @Override
  void listSuspects(
      RepLayout layout,
      @Nullable Object[] targets,
      IntArrayList polled,
      long[] words,
      @Nullable Object[] values,
      IntArrayList rows) {
    int wordCount = layout.wordCount();
    int valueCount = layout.valueCount();
    for (int i = 0; i < polled.size(); i++) {
      int row = polled.getInt(i);
      Object target = Objects.requireNonNull(targets[row]);
      if (suspects(target, words, row * wordCount, values, row * valueCount) != 0) {
        rows.add(row);
      }
    }
  }
}
