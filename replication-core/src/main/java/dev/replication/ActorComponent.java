package dev.replication;

import dev.replication.internal.world.ComponentState;

/**
 * A part of an actor with fields, RPCs and components of its own. It shares its actor's owner,
 * relevancy and schedule, and the two update as one.
 */
public abstract class ActorComponent extends NetObject {
  /** Makes a component that belongs to nothing yet. */
  protected ActorComponent() {}

  final ComponentState componentState() {
    return (ComponentState) netState();
  }

  /**
   * Returns the actor that this component, or the one above it, was added to.
   *
   * @throws IllegalStateException if there is none
   */
  public final Actor actor() {
    return componentState().requireActor();
  }

  /** Returns whether this component's fields and RPCs travel. Default true. */
  public final boolean replicates() {
    return netState().replicates();
  }

  /**
   * Turns replication on or off. One made in a constructor can be referred to either way, if its
   * class is registered in the {@link NetTypes}.
   */
  public final void setReplicates(boolean on) {
    componentState().setReplicates(on);
  }

  /** Returns the condition on the whole component. Default {@code NONE}. */
  public final RepCondition netCondition() {
    return componentState().condition();
  }

  /** Limits the whole component, with its own components, to the connections that qualify. */
  public final void setNetCondition(RepCondition condition) {
    componentState().setCondition(condition);
  }
}
