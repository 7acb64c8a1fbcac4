package dev.replication.internal.wire;

import dev.replication.internal.world.StateLayout;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a client remembers of one object, so that it can read later bunches against it. */
public sealed class ObjectHistory permits ActorHistory {
  // A state in the array: its tick, its time, and its columns.
  static final int TICK = 0;
  static final int MICROS = 1;
  static final int COLUMNS = 2;

  private final StateLayout layout;
  private final long guid;
  final int number;
  final int stride;

  /** By rising tick. An object has a state for each bunch that mentioned it. */
  long[] states;

  int count;
  private @Nullable Int2ObjectOpenHashMap<ValueHistory> values;

  ObjectHistory(StateLayout layout, long guid, int number) {
    this.layout = layout;
    this.guid = guid;
    this.number = number;
    stride = COLUMNS + layout.columnCount();
    states = new long[stride];
  }

  /** Returns the object's fields. */
  public final StateLayout layout() {
    return layout;
  }

  /** Returns the object's guid. */
  public final long guid() {
    return guid;
  }

  /** Returns where the newest state no later than a tick starts, or a negative number. */
  final int stateAt(long tick) {
    int at = (count - 1) * stride;
    while (at >= 0 && states[at + TICK] > tick) {
      at -= stride;
    }
    return at;
  }

  /** Returns the value that a field had at a baseline. */
  final @Nullable Object valueAt(int field, long baseline) {
    ValueHistory history = values == null ? null : values.get(field);
    if (history == null) {
      throw new StaleBunchException();
    }
    return history.at(baseline);
  }

  /**
   * Keeps a bunch's state, which is the one before it with the changes laid over. That holds for a
   * late bunch too: what it leaves out has not changed since its baseline.
   *
   * @param keptFrom no bunch will build on a tick before this
   * @return where the state starts
   */
  final int keep(List<Bunch.Change> changes, long tick, long micros, long keptFrom) {
    if ((count + 1) * stride > states.length) {
      makeRoom(keptFrom);
    }
    int before = stateAt(tick);
    int at = before;
    if (before < 0 || states[before + TICK] != tick) {
      at = Math.max(0, before + stride);
      System.arraycopy(states, at, states, at + stride, count++ * stride - at);
      if (before >= 0) {
        System.arraycopy(states, before, states, at, stride);
      }
    }
    states[at + TICK] = tick;
    states[at + MICROS] = micros;
    for (int i = 0; i < changes.size(); i++) {
      keep(changes.get(i), tick, at);
    }
    return at;
  }

  private void keep(Bunch.Change change, long tick, int state) {
    long[] words = change.words();
    int column = layout.column(change.field());
    if (words != null && column >= 0) {
      System.arraycopy(words, 0, states, state + COLUMNS + column, words.length);
    } else if (words == null && layout.declared(change.field()).codec().supportsDelta()) {
      if (values == null) {
        values = new Int2ObjectOpenHashMap<>(2);
      }
      values
          .computeIfAbsent(
              change.field(), (int field) -> new ValueHistory(layout.declared(field).codec()))
          .keep(tick, change.value(), change.baseline());
    }
  }

  private void makeRoom(long keptFrom) {
    int from = Math.max(0, stateAt(keptFrom));
    count -= from / stride;
    int wanted = (count + count / 2 + 1) * stride;
    // An array lives long enough to be promoted, so a new one each time is the costliest garbage.
    long[] target =
        wanted <= states.length && states.length <= 2 * wanted ? states : new long[wanted];
    System.arraycopy(states, from, target, 0, count * stride);
    states = target;
  }
}
