package dev.replication.internal.layout;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;

/** Rules out, quickly, the fields of a group that certainly have not changed. */
abstract class Probe {
  /** A probe answers with one bit for each field. */
  static final int GROUP_SIZE = Long.SIZE;

  /** Returns a mask with bit {@code index % 64} set for each field that needs a closer look. */
  abstract long suspects(
      Object target, long[] words, int wordOffset, @Nullable Object[] values, int valueOffset);

  /** Lists the rows that have any suspect, for objects whose words and values lie row by row. */
  abstract void listSuspects(
      RepLayout layout,
      @Nullable Object[] targets,
      IntArrayList polled,
      long[] words,
      @Nullable Object[] values,
      IntArrayList rows);
}
