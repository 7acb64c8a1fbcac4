package dev.replication.internal.state;

import dev.replication.Actor;
import dev.replication.NetObject;
import dev.replication.RepCondition;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the library keeps for one component. */
public final class ComponentState extends ObjectState {
  private RepCondition condition = RepCondition.NONE;
  @Nullable ObjectState parent;
  @Nullable String name;
  @Nullable Shadow shadow;

  /** Among its parent's unnamed default components of one class, its place; otherwise -1. */
  int ordinal = -1;

  boolean isDefault;
  boolean visibilityTouched;
  long addedAt;
  long describedAt;

  ComponentState(NetObject object) {
    super(object);
  }

  @Override
  public @Nullable ActorState root() {
    return parent == null ? null : parent.root();
  }

  @Override
  public @Nullable Shadow shadow() {
    return shadow;
  }

  /** Returns the object that this was added to. */
  public ObjectState parent() {
    return Objects.requireNonNull(parent);
  }

  /** Returns the name that it was added under, or null. */
  public @Nullable String name() {
    return name;
  }

  /** Returns its place among its parent's unnamed default components of one class, or -1. */
  public int ordinal() {
    return ordinal;
  }

  /** Returns whether it was added before its parent's spawn, so that a client may have its twin. */
  public boolean isDefault() {
    return isDefault;
  }

  /** Returns the tick when it was first compared. */
  public long addedAt() {
    return addedAt;
  }

  /** Returns the tick when it was added or last changed who may see it. */
  public long describedAt() {
    return describedAt;
  }

  /** Returns the condition on the whole component. */
  public RepCondition condition() {
    return condition;
  }

  /** Sets the condition on the whole component. */
  public void setCondition(RepCondition condition) {
    if (this.condition != Objects.requireNonNull(condition, "condition")) {
      this.condition = condition;
      visibilityChanged();
    }
  }

  /** Turns replication on or off. */
  public void setReplicates(boolean on) {
    if (replicates != on) {
      Lifecycle.checkReplicates(this, on);
      replicates = on;
      visibilityChanged();
    }
  }

  /** Returns whether a connection, for which {@code conditions} hold, gets this component. */
  public boolean isVisibleTo(Audience audience, int conditions) {
    String group = group();
    return replicates
        && Conditions.holds(conditions, condition)
        && (group == null || audience.isInGroup(group))
        && (!(parent instanceof ComponentState above) || above.isVisibleTo(audience, conditions));
  }

  /** Returns whether a connection can refer to it, as it can to a withheld default component. */
  public boolean isKnownTo(Audience audience, int conditions) {
    return isVisibleTo(audience, conditions)
        || (isDefault
            && (!(parent instanceof ComponentState above)
                || above.isKnownTo(audience, conditions)));
  }

  /** Returns the actor, or explains that there is none. */
  public Actor requireActor() {
    Actor actor = ActorState.actorOf(root());
    if (actor == null) {
      throw new IllegalStateException(
          "This "
              + className()
              + " is not part of an actor. Add it with addComponent first, or"
              + " move this call from the constructor to beginPlay().");
    }
    return actor;
  }

  @Override
  void groupChanged() {
    ActorState root = root();
    if (root != null && root.shadow != null) {
      root.shadow.hasGroupedComponents = true; // Until the next compare knows better.
    }
    visibilityChanged();
  }

  private void visibilityChanged() {
    visibilityTouched = true;
    ActorState root = root();
    if (root != null) {
      root.scheduleChanged();
      root.dueNow();
    }
  }
}
