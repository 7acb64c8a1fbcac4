package dev.replication.internal.snapshot;

import dev.replication.internal.world.ComponentState;
import dev.replication.internal.world.Connection;
import dev.replication.internal.world.Touch;
import org.jspecify.annotations.Nullable;

/** A component's row. */
public final class ComponentRow extends Row {
  private final ComponentState component;
  private final @Nullable ComponentRow parent;
  private final int number;
  private final long addedAt;
  long describedAt;
  boolean leaving;

  ComponentRow(
      RowTable table,
      ComponentState component,
      int actorIndex,
      @Nullable ComponentRow parent,
      long tick) {
    super(table, component, actorIndex);
    this.component = component;
    this.parent = parent;
    number = component.rowNumber();
    addedAt = tick;
  }

  /** Returns the component. */
  public ComponentState component() {
    return component;
  }

  /** Returns the row of the component that this one was added to, or null if that is the actor. */
  public @Nullable ComponentRow parent() {
    return parent;
  }

  /** Returns the small number that names it within its actor, and is never reused there. */
  public int number() {
    return number;
  }

  /** Returns when it was first sampled. */
  public long addedAt() {
    return addedAt;
  }

  /** Returns when it was added, or last changed who may see it. */
  public long describedAt() {
    return describedAt;
  }

  /** Returns whether it has been removed, and keeps its row for this flush's calls alone. */
  public boolean isLeaving() {
    return leaving;
  }

  /**
   * Returns whether a connection may be sent this row. It may not if a hook has changed who sees
   * the component since the sample.
   */
  public boolean isVisibleTo(Connection connection, int conditions) {
    for (ComponentRow row = this; row != null; row = row.parent) {
      if (row.component.isTouched(Touch.VISIBILITY)) {
        return false;
      }
    }
    return component.isVisibleTo(connection, conditions);
  }
}
