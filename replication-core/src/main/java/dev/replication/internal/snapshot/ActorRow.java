package dev.replication.internal.snapshot;

import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.ComponentState;
import dev.replication.internal.world.Relations;
import dev.replication.internal.world.StateLayout;
import org.jspecify.annotations.Nullable;

/** An actor's row, with its movement and relations, and the rows of its components. */
public final class ActorRow extends Row {
  static final ComponentRow[] NO_COMPONENTS = {};

  Relations relations = Relations.NONE;
  ComponentRow[] components = NO_COMPONENTS;

  /** Null until the actor moves. */
  @Nullable Pace pace;

  /** Of the actor and its components together. */
  int weight;

  int nextComponentNumber;
  long sampledAt;
  long lastChangedAt;
  long loggedAt = FrameLog.NOWHERE;

  ActorRow(RowTable table, ActorState actor) {
    super(table, actor, actor.index());
  }

  /** Returns one axis of the location, the rotation or the velocity, in steps. */
  public long movement(int field, int axis) {
    return table.movement[index * StateLayout.MOVEMENT_WORDS + field * StateLayout.AXES + axis];
  }

  /** Returns one axis of the hidden rate, in parts of a step a tick. See {@link Pace}. */
  public long rate(int axis) {
    return pace == null ? 0 : pace.rate(axis);
  }

  /** Returns when the hidden rate last changed. */
  public long rateChangedAt() {
    return pace == null ? 0 : pace.changedAt;
  }

  /** Returns the built-in references. */
  public Relations relations() {
    return relations;
  }

  /** Returns the components' rows by rising number, so parents first. Only for reading. */
  public ComponentRow[] components() {
    return components;
  }

  /** Returns the row of one of the actor's components, or null if it has none. */
  public @Nullable ComponentRow find(ComponentState component) {
    int low = 0;
    for (int high = components.length - 1; low <= high; ) {
      int middle = (low + high) >>> 1;
      if (components[middle].component() == component) {
        return components[middle];
      } else if (components[middle].number() < component.rowNumber()) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return null;
  }

  /** Returns about how many bytes the actor and its components take when sent whole. */
  public int totalWeight() {
    return weight;
  }

  /** Returns when anything in the actor or its components last changed, or it was first sampled. */
  public long lastChangedAt() {
    return lastChangedAt;
  }

  /** Returns when the relations last changed. */
  public long relationsChangedAt() {
    return stamp(RELATIONS);
  }

  /** Returns when a component was last removed. */
  public long componentRemovedAt() {
    return stamp(ROSTER);
  }

  /**
   * Returns the oldest tick that can be predicted from. Before it a condition was another, the log
   * had other components, or a number was too large.
   */
  public long predictableSince() {
    return stamp(UNPREDICTABLE);
  }

  /** Returns where the {@link FrameLog} last put this row. */
  public long loggedAt() {
    return loggedAt;
  }
}
