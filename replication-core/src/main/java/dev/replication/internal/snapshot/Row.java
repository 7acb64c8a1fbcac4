package dev.replication.internal.snapshot;

import dev.replication.RepCondition;
import dev.replication.internal.layout.RepField;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.StateLayout;
import dev.replication.internal.world.ValueVersion;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The last sample of one object, in the form that travels. The tick at which each field last
 * changed is among its actor's {@link Cells}, and is 0 if that was before anybody held the actor.
 */
public abstract sealed class Row permits ActorRow, ComponentRow {
  private static final Object[] NO_VALUES = {};

  final RowTable table;
  final int index;
  final @Nullable Object[] values;
  private RepCondition[] conditions;

  // Where this object and its columns are among the cells; 0 until it is packed.
  int cellsAt;
  int columnsAt;

  /** When each field's condition last changed, and last any's. */
  private long @Nullable [] resets;

  private ValueVersion.@Nullable Chain @Nullable [] versions;

  /** Null unless a field has ever failed. */
  FieldSampler.@Nullable Failures failures;

  boolean sampled;

  Row(RowTable table, ObjectState object, int actorIndex) {
    this.table = table;
    index = table.add(object, actorIndex);
    int valueCount = table.layout.declared().valueCount();
    values = valueCount == 0 ? NO_VALUES : new Object[valueCount];
    conditions = table.layout.conditions();
  }

  /** Returns the fields. */
  public final StateLayout layout() {
    return table.layout;
  }

  /** Returns a numeric field's word. */
  public final long word(RepField field) {
    return table.words[index * table.wordCount + field.slot()];
  }

  /** Returns any other field, frozen. */
  public final @Nullable Object value(RepField field) {
    return values[field.slot()];
  }

  /** Returns the condition in force for a field. */
  public final RepCondition condition(int field) {
    return conditions[field];
  }

  /** Returns when a field of a held object last changed. */
  public final long changedAt(int field) {
    return Cells.changedAt(Objects.requireNonNull(actor().cells), cellsAt, field);
  }

  /** Returns when a field's condition last changed. Older baselines may lack the field. */
  public final long resetAt(int field) {
    return resets == null ? 0 : resets[field];
  }

  /** Returns the value that a field had at a tick and no longer has, or null if it is not kept. */
  public final @Nullable ValueVersion versionAt(RepField field, long tick) {
    ValueVersion.Chain chain = versions == null ? null : versions[field.slot()];
    return chain == null ? null : chain.at(tick);
  }

  /**
   * Returns whether this is a removed component, which keeps its row for this flush's calls alone.
   */
  public boolean isLeaving() {
    return false;
  }

  abstract ActorRow actor();

  /** Notes that one of the game's fields has a new word or value. */
  final void stamp(RepField changed, long tick) {
    long[] cells = actor().cells;
    if (cells != null && cellsAt > 0) {
      int field = layout().fieldOf(changed);
      Cells.stamp(cells, cellsAt, field, tick);
      Cells.stampAnyField(cells, cellsAt, tick);
      if (layout().column(field) >= 0 && !isLeaving()) {
        cells[columnsAt + layout().column(field)] = word(changed);
      }
    }
  }

  /** Puts a condition in force, and returns whether it is a new one. */
  final boolean setCondition(int field, RepCondition condition, long tick) {
    if (conditions[field] == condition) {
      return false;
    }
    if (resets == null) {
      resets = new long[conditions.length];
      conditions = conditions.clone();
    }
    conditions[field] = condition;
    resets[field] = tick;
    ActorRow actor = actor();
    actor.needsPacking = true;
    actor.stamp(Cells.UNPREDICTABLE, tick);
    if (actor.cells != null && cellsAt > 0) {
      Cells.stampAnyField(actor.cells, cellsAt, tick);
    }
    return true;
  }

  final void keep(RepField field, ValueVersion version) {
    if (versions == null) {
      versions = new ValueVersion.Chain[values.length];
    }
    ValueVersion.Chain chain = versions[field.slot()];
    if (chain == null) {
      chain = new ValueVersion.Chain();
      versions[field.slot()] = chain;
    }
    chain.add(version);
  }

  /** Copies the game's predicted fields into their columns. */
  final void copyColumns(long[] into) {
    int[] slots = table.layout.predictedSlots();
    int to = columnsAt + table.layout.columnCount() - slots.length;
    for (int i = 0; i < slots.length; i++) {
      into[to + i] = table.words[index * table.wordCount + slots[i]];
    }
  }

  /** Returns about how many bytes the fields take when sent whole. */
  final long weight() {
    long weight = 0;
    for (int i = 0; i < layout().declared().fieldCount(); i++) {
      RepField field = layout().declared().field(i);
      weight += field.isWord() ? 1 : field.codec().weight(value(field));
    }
    return weight;
  }

  /** Returns whether a field has never had a value that could be sent. */
  final boolean lacksValues() {
    return failures != null && !failures.withoutValue.isEmpty();
  }
}
