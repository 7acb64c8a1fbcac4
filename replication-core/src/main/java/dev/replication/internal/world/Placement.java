package dev.replication.internal.world;

import org.jspecify.annotations.Nullable;

/** Where an actor is: its pose relative to its base, or in the world if it has none. */
public record Placement(@Nullable ActorState base, Pose pose) {
  /** Returns where an actor is now. */
  public static Placement of(ActorState actor) {
    Ride ride = actor.ride();
    return ride == null
        ? new Placement(null, actor.movement().pose())
        : new Placement(ride.base, ride.relative);
  }

  /** Returns the pose in the world, with the base where it is now. */
  public Pose inWorld() {
    return base == null ? pose : pose.onto(base.movement().pose());
  }

  /** Puts an actor here, with all that it carries. */
  public void applyTo(ActorState actor) {
    Ride ride = Bases.link(actor, base);
    if (ride != null) {
      ride.relative = pose;
    }
    actor.setPoseAlone(inWorld());
    Bases.carry(actor);
  }
}
