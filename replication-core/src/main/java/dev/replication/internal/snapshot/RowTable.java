package dev.replication.internal.snapshot;

import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.support.IndexSet;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.StateLayout;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one class, side by side.
 *
 * <p>Most polled objects have not changed, so what polling costs is finding nothing. Here that
 * takes one pass of a generated probe over these arrays and the game's objects, with no visit to
 * anything else that the library keeps for them.
 */
final class RowTable {
  final StateLayout layout;
  final int wordCount;

  /** The game's numeric fields, as they travel. */
  long[] words = new long[0];

  private final RepLayout declared;
  private final int valueCount;

  /** The other fields, in the form that is quickest to compare. */
  private @Nullable Object[] probedValues = new Object[0];

  private @Nullable Object[] objects = new Object[0];
  private int[] actorIndexes = new int[0];
  private int size;
  private final IntArrayList free = new IntArrayList();
  private final IndexSet polled = new IndexSet();
  private final IntArrayList polledInOrder = new IntArrayList();
  private boolean polledChanged;
  private final IntArrayList suspects = new IntArrayList();

  RowTable(StateLayout layout) {
    this.layout = layout;
    declared = layout.declared();
    wordCount = declared.wordCount();
    valueCount = declared.valueCount();
  }

  /** Gives an object a row of zeros, and returns its number. */
  int add(ObjectState object, int actorIndex) {
    if (free.isEmpty() && size == objects.length) {
      int capacity = size + size / 8 + 16;
      objects = Arrays.copyOf(objects, capacity);
      actorIndexes = Arrays.copyOf(actorIndexes, capacity);
      words = Arrays.copyOf(words, capacity * wordCount);
      probedValues = Arrays.copyOf(probedValues, capacity * valueCount);
    }
    int row = free.isEmpty() ? size++ : free.popInt();
    objects[row] = object.object();
    actorIndexes[row] = actorIndex;
    return row;
  }

  void remove(int row) {
    setPolled(row, false);
    objects[row] = null;

    Arrays.fill(words, row * wordCount, (row + 1) * wordCount, 0);
    Arrays.fill(probedValues, row * valueCount, (row + 1) * valueCount, null);
    free.add(row);
  }

  void setPolled(int row, boolean on) {
    if (polled.contains(row) != (on && declared.hasPolledFields())) {
      polled.set(row, on);
      polledChanged = true;
    }
  }

  /** Must follow each sample of a row's values. */
  void valuesSampled(int row, @Nullable Object[] values) {
    declared.copyForProbing(values, probedValues, row * valueCount);
  }

  /** Returns false if the polled fields of a row's object are surely as sampled. */
  boolean mayDiffer(int row, Object object) {
    return declared
        .sampler(false)
        .hasSuspects(object, words, row * wordCount, probedValues, row * valueCount);
  }

  /** Adds to {@code due} the actor of each polled row that may have changed. */
  void poll(IndexSet due) {
    if (polledChanged) {
      polledChanged = false;
      polledInOrder.clear();
      for (int row = polled.next(0); row >= 0; row = polled.next(row + 1)) {
        polledInOrder.add(row);
      }
    }
    suspects.clear();
    declared
        .sampler(false)
        .listSuspects(declared, objects, polledInOrder, words, probedValues, suspects);
    for (int i = 0; i < suspects.size(); i++) {
      due.add(actorIndexes[suspects.getInt(i)]);
    }
  }
}
