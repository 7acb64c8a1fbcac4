package dev.replication.internal.world;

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

  /** Among its parent's unnamed default components of one class, its place; otherwise -1. */
  int ordinal = -1;

  boolean isDefault;
  private boolean called;
  private int rowNumber = -1;

  ComponentState(NetObject object) {
    super(object);
  }

  @Override
  public @Nullable ActorState root() {
    return parent == null ? null : parent.root();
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

  /** Returns the number of its row within its actor, once it has been sampled. */
  public int rowNumber() {
    return rowNumber;
  }

  /** Sets that number. */
  public void setRowNumber(int number) {
    rowNumber = number;
  }

  /** Returns whether a call of the server has ever concerned it, or a component under it. */
  public boolean wasCalled() {
    return called;
  }

  /** Notes such a call. */
  public void noteCall() {
    for (ObjectState at = this; at instanceof ComponentState step; at = step.parent) {
      step.called = true;
    }
  }

  /** Returns the condition on the whole component. */
  public RepCondition condition() {
    return condition;
  }

  /** Sets the condition on the whole component. */
  public void setCondition(RepCondition condition) {
    if (this.condition != Objects.requireNonNull(condition, "condition")) {
      this.condition = condition;
      relevancyChanged();
    }
  }

  /** Turns replication on or off. */
  public void setReplicates(boolean on) {
    if (replicates != on) {
      Lifecycle.checkReplicates(this, on);
      replicates = on;
      relevancyChanged();
    }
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
  void relevancyChanged() {
    touch(Touch.VISIBILITY);
    World world = world();
    if (world != null) {
      world.listener().visibilityChanged(this);
    }
    ActorState root = root();
    if (root != null) {
      root.scheduleChanged();
      root.dueNow();
    }
  }
}
