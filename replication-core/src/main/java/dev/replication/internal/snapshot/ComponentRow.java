package dev.replication.internal.snapshot;

import dev.replication.RepCondition;
import dev.replication.internal.world.ComponentState;
import dev.replication.internal.world.Conditions;
import dev.replication.internal.world.Connection;
import org.jspecify.annotations.Nullable;

/** A component's row. */
public final class ComponentRow extends Row {
  private final ActorRow actor;
  private final ComponentState component;
  private final @Nullable ComponentRow parent;
  private final int number;
  private final long addedAt;
  long describedAt;
  boolean leaving;

  // Who may see it, as last sampled.
  boolean visible;
  RepCondition condition = RepCondition.NONE;
  @Nullable String group;

  ComponentRow(
      RowTable table,
      ComponentState component,
      ActorRow actor,
      int actorIndex,
      @Nullable ComponentRow parent,
      long tick) {
    super(table, component, actorIndex);
    this.actor = actor;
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

  @Override
  public boolean isLeaving() {
    return leaving;
  }

  /** Returns the condition on the whole component. */
  public RepCondition condition() {
    return condition;
  }

  /** Returns its group, or null. */
  public @Nullable String group() {
    return group;
  }

  /** Returns whether a connection, for which {@code conditions} hold, gets this component. */
  public boolean isVisibleTo(Connection connection, int conditions) {
    return visible
        && Conditions.holds(conditions, condition)
        && (group == null || connection.isInGroup(group))
        && (parent == null || parent.isVisibleTo(connection, conditions));
  }

  /** Returns whether a connection can refer to it, as it can to a withheld default component. */
  public boolean isKnownTo(Connection connection, int conditions) {
    return isVisibleTo(connection, conditions)
        || (component.isDefault() && (parent == null || parent.isKnownTo(connection, conditions)));
  }

  @Override
  ActorRow actor() {
    return actor;
  }
}
