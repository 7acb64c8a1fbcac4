package dev.replication;

import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Link;
import org.jspecify.annotations.Nullable;

/** An actor that a player can possess. */
public abstract class Pawn extends Actor {
  /** Makes a pawn that no one possesses. */
  protected Pawn() {}

  /** Returns who possesses this pawn, or null. Other players' controllers read null on a client. */
  public final @Nullable PlayerController controller() {
    return ActorState.actorOf(actorState().linked(Link.POSSESSION))
            instanceof PlayerController player
        ? player
        : null;
  }
}
