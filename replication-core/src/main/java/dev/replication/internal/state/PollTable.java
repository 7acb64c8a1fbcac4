package dev.replication.internal.state;

import dev.replication.internal.layout.RepLayout;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The actors of one class whose fields are polled in every flush, with a copy of what each field
 * was. Finding that nothing changed reads these arrays in order and the game's object, and none of
 * the actor's state.
 */
public final class PollTable {
  private final RepLayout layout;
  private int[] indexes = new int[0];
  private @Nullable Object[] targets = new Object[0];
  private long[] words = new long[0];
  private @Nullable Object[] values = new Object[0];
  private int size;
  private final IntArrayList suspectRows = new IntArrayList();

  /** Makes an empty table. */
  public PollTable(RepLayout layout) {
    this.layout = layout;
  }

  /**
   * Returns whether an actor that has just been compared can change only by its own fields, and a
   * probe can tell that they have not.
   */
  public static boolean admits(ActorState actor) {
    Shadow shadow = actor.shadow;
    return shadow != null
        && shadow.everSampled
        && shadow.withoutValue == null
        && !actor.overrides(Hook.PRE_REPLICATION)
        && actor.allComponents().isEmpty()
        && actor.settings().isAwake()
        && !shadow.mayDifferFrom(actor.object());
  }

  /** Gives an actor the next row, and returns that. */
  public int add(ActorState actor) {
    if (size == indexes.length) {
      int capacity = size + size / 4 + 16;
      indexes = Arrays.copyOf(indexes, capacity);
      targets = Arrays.copyOf(targets, capacity);
      words = Arrays.copyOf(words, capacity * layout.wordCount());
      values = Arrays.copyOf(values, capacity * layout.valueCount());
    }
    indexes[size] = actor.index();
    targets[size] = actor.object();
    return size++;
  }

  /** Copies an actor's shadow into its row. */
  public void update(int row, ActorState actor) {
    Shadow shadow = Objects.requireNonNull(actor.shadow);
    int wordCount = layout.wordCount();
    System.arraycopy(
        shadow.words, shadow.layout().firstDeclaredWord(), words, row * wordCount, wordCount);
    layout.copyForProbing(shadow.values, values, row * layout.valueCount());
  }

  /** Removes a row by moving the last into its place, and returns the index of that one's actor. */
  public int remove(int row) {
    int wordCount = layout.wordCount();
    int valueCount = layout.valueCount();
    size--;
    indexes[row] = indexes[size];
    targets[row] = targets[size];
    System.arraycopy(words, size * wordCount, words, row * wordCount, wordCount);
    System.arraycopy(values, size * valueCount, values, row * valueCount, valueCount);
    targets[size] = null;
    Arrays.fill(values, size * valueCount, (size + 1) * valueCount, null);
    return indexes[row];
  }

  /** Passes on the index of each actor whose polled fields may have changed. */
  public void findSuspects(IntConsumer suspects) {
    suspectRows.clear();
    layout.listPolledSuspects(targets, size, words, values, suspectRows);
    for (int i = 0; i < suspectRows.size(); i++) {
      suspects.accept(indexes[suspectRows.getInt(i)]);
    }
  }
}
