package dev.replication.internal.state;

import dev.replication.RepCondition;
import dev.replication.internal.layout.RepField;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The server's last sample of one object, in the form that travels, with the tick at which each
 * field last changed. All connections share it.
 */
public sealed class Shadow permits ActorShadow {
  private static final Object[] NO_VALUES = {};

  private final StateLayout layout;
  final long[] words;
  final @Nullable Object[] values;
  private RepCondition[] conditions;

  /**
   * The first field's stamp stands apart: it is an actor's location, and often all that changes.
   */
  private long firstChangedAt;

  private long @Nullable [] changedAt;

  /** For each field, and last for any. Few objects ever need it. */
  private long @Nullable [] resetAt;

  private @Nullable ValueVersion @Nullable [] versions;

  /** The fields whose failure has been reported. */
  @Nullable BitSet failing;

  /** The fields that have failed in every sample so far, and so have nothing to send. */
  @Nullable BitSet withoutValue;

  boolean everSampled;

  Shadow(StateLayout layout) {
    this.layout = layout;
    words = new long[layout.firstDeclaredWord() + layout.declared().wordCount()];
    int valueCount = layout.declared().valueCount();
    values = valueCount == 0 ? NO_VALUES : new Object[valueCount];
    conditions = layout.conditions;
  }

  /** Returns the fields. */
  public final StateLayout layout() {
    return layout;
  }

  /** Returns the numeric fields' words. The caller must not change them. */
  public final long[] words() {
    return words;
  }

  /** Returns a value field, frozen. */
  public final @Nullable Object value(RepField field) {
    return values[field.slot()];
  }

  /** Returns the condition in force for a field. */
  public final RepCondition condition(int field) {
    return conditions[field];
  }

  /** Returns the {@link Conditions} that are in force for any field. */
  public final int conditionsInUse() {
    int used = 0;
    for (RepCondition condition : conditions) {
      used |= Conditions.bit(condition);
    }
    return used;
  }

  /** Returns when a field last changed, or 0 if it is as first sampled. */
  public final long changedAt(int field) {
    return field == 0 ? firstChangedAt : changedAt == null ? 0 : changedAt[field];
  }

  /** Returns when a field's condition last changed, or 0. Older baselines may lack the field. */
  public final long resetAt(int field) {
    return resetAt == null ? 0 : resetAt[field];
  }

  /** Returns when any field's condition last changed, or 0. */
  public final long conditionsResetAt() {
    return resetAt == null ? 0 : resetAt[resetAt.length - 1];
  }

  /** Returns the superseded value that a field had at a tick, or null if it was not kept. */
  public final @Nullable ValueVersion versionAt(RepField field, long tick) {
    return versions == null ? null : ValueVersion.at(versions[field.slot()], tick);
  }

  /** Returns false if the object's polled fields surely are as sampled. */
  final boolean mayDifferFrom(Object live) {
    return layout
        .declared()
        .mayHavePolledChange(live, words, layout.firstDeclaredWord(), values, 0);
  }

  final long preload() {
    return words[0] + words[words.length - 1] + values.length + changedAt(1);
  }

  /** Reads the first text, which is most often a name. */
  final long preloadText() {
    return values.length > 0 && values[0] instanceof String text ? text.length() : 0;
  }

  final boolean lacksValue(int field) {
    return withoutValue != null
        && !layout.isMovement(field)
        && withoutValue.get(layout.declared(field).index());
  }

  final void stamp(int field, long tick) {
    if (field == 0) {
      firstChangedAt = tick;
      return;
    }
    if (changedAt == null) {
      changedAt = new long[layout.fieldCount()];
    }
    changedAt[field] = tick;
  }

  /** Puts a condition in force, and returns whether it is a new one. */
  final boolean setCondition(int field, RepCondition condition, long tick) {
    if (conditions[field] == condition) {
      return false;
    }
    if (resetAt == null) {
      resetAt = new long[layout.fieldCount() + 1];
      conditions = conditions.clone();
    }
    conditions[field] = condition;
    resetAt[field] = tick;
    resetAt[layout.fieldCount()] = tick;
    return true;
  }

  /** Keeps the value that a field had until now, for as long as a holder may need it. */
  final void keepVersion(RepField field, @Nullable Object frozen, long tick, Holders holders) {
    if (versions == null) {
      versions = new ValueVersion[values.length];
    }
    ValueVersion newest =
        new ValueVersion(frozen, changedAt(layout.fieldOf(field)), tick, versions[field.slot()]);
    versions[field.slot()] = ValueVersion.prune(newest, holders, ValueVersion.MAX_IN_FLIGHT);
  }

  /** Drops every old value that is not some holder's baseline. */
  final void releaseVersions(Holders holders) {
    for (int slot = 0; versions != null && slot < versions.length; slot++) {
      versions[slot] = ValueVersion.prune(versions[slot], holders, 0);
    }
  }

  final long weight() {
    long weight = 0;
    for (int i = 0; i < layout.declared().fieldCount(); i++) {
      RepField field = layout.declared().field(i);
      weight += field.isWord() ? 1 : field.codec().weight(values[field.slot()]);
    }
    return weight;
  }
}
