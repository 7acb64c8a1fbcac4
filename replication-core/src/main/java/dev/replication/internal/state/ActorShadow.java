package dev.replication.internal.state;

import dev.replication.RepCondition;
import org.jspecify.annotations.Nullable;

/** An actor's shadow: its fields, and what it shares with its components. */
public final class ActorShadow extends Shadow {
  Relations relations = Relations.NONE;
  @Nullable StateHistory history;
  long sampledAt;
  long lastChangedAt;

  /** When anything but the location last changed. */
  long unsteadyAt;

  /** When the relations or the set of components last changed. */
  long relationsChangedAt;

  long rosterChangedAt;

  /** How many changes in a row came soon enough after another to be worth predicting. */
  byte streak;

  boolean hasGroupedComponents;
  boolean awaitsRelease;

  ActorShadow(StateLayout layout) {
    super(layout);
  }

  /** Takes the same step of the location in each tick since the last change, up to this one. */
  void repeatStep(long tick, long dx, long dy, long dz) {
    long ticks = tick - lastChangedAt;
    words[0] += dx * ticks;
    words[1] += dy * ticks;
    words[2] += dz * ticks;
    stamp(StateLayout.LOCATION, tick);
    lastChangedAt = tick;
    if (history != null) {
      history.extendRun(tick, dx, dy, dz);
    }
  }

  /** Copies the predicted fields into a row of history. */
  void copyColumns(long[] row) {
    for (int column = 0; column < layout().columnCount(); column++) {
      row[column] = words[layout().wordOfColumn(column)];
    }
  }

  /** Returns when a predicted field other than the location last changed, or 0. */
  public long otherColumnsChangedAt() {
    long newest = 0;
    for (int i = 1; i < layout().predictedCount(); i++) {
      newest = Math.max(newest, changedAt(layout().predictedField(i)));
    }
    return newest;
  }

  /**
   * Returns whether a predicted field other than the location, which all holders get, changed at a
   * tick.
   */
  boolean publicColumnChangedAt(long tick) {
    for (int i = 1; i < layout().predictedCount(); i++) {
      int field = layout().predictedField(i);
      if (changedAt(field) == tick && condition(field) == RepCondition.NONE) {
        return true;
      }
    }
    return false;
  }

  /** Returns how old the older of two baselines may be for the newer to lack only the location. */
  long oldestQuietBaseline() {
    return Math.max(unsteadyAt - 1, conditionsResetAt());
  }

  /** Returns the built-in references. */
  public Relations relations() {
    return relations;
  }

  /** Returns the recent states of a busy actor, or null. */
  public @Nullable StateHistory history() {
    return history;
  }

  /** Returns when the actor was last compared. */
  public long sampledAt() {
    return sampledAt;
  }

  /** Returns when anything in the actor or its components last changed. */
  public long lastChangedAt() {
    return lastChangedAt;
  }

  /** Returns when the relations last changed, or 0. */
  public long relationsChangedAt() {
    return relationsChangedAt;
  }

  /** Returns when a component was last added or removed, or 0. */
  public long rosterChangedAt() {
    return rosterChangedAt;
  }

  /** Returns whether an update depends on the connection's groups, and so cannot be shared. */
  public boolean hasGroupedComponents() {
    return hasGroupedComponents;
  }
}
