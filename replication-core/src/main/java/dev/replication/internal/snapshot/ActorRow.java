package dev.replication.internal.snapshot;

import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.ComponentState;
import dev.replication.internal.world.Relations;
import dev.replication.internal.world.StateLayout;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An actor's row, with its relations and the rows of its components. */
public final class ActorRow extends Row {
  static final ComponentRow[] NO_COMPONENTS = {};

  Relations relations = Relations.NONE;
  ComponentRow[] components = NO_COMPONENTS;

  /** Null until somebody holds the actor, as only a holder has a use for stamps. */
  long @Nullable [] cells;

  /** Whether the {@link Cells} no longer match the components or their conditions. */
  boolean needsPacking;

  /** Of the actor and its components together. */
  int weight;

  int nextComponentNumber;
  long sampledAt;

  ActorRow(RowTable table, ActorState actor) {
    super(table, actor, actor.index());
  }

  /** Returns one axis of a held actor's location, rotation or velocity, in steps. */
  public long movement(int field, int axis) {
    return cell(Cells.COLUMNS + field * StateLayout.AXES + axis);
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

  /** Returns when anything in a held actor or its components last changed. */
  public long lastChangedAt() {
    return cell(Cells.CHANGED);
  }

  /** Returns when a held actor's relations last changed. */
  public long relationsChangedAt() {
    return cell(Cells.RELATIONS);
  }

  /** Returns when a held actor last lost a component. */
  public long componentRemovedAt() {
    return cell(Cells.REMOVAL);
  }

  @Override
  ActorRow actor() {
    return this;
  }

  /** Sets one of the actor's stamps among the {@link Cells}. */
  void stamp(int which, long tick) {
    if (cells != null) {
      cells[which] = tick;
    }
  }

  private long cell(int at) {
    return Objects.requireNonNull(cells)[at];
  }
}
