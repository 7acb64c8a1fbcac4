package dev.replication;

import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Link;
import dev.replication.internal.world.Ownership;
import org.jspecify.annotations.Nullable;

/**
 * One player. It tops the owner chain of all that the player owns, says where the player looks
 * from, and replicates to that player alone.
 */
public class PlayerController extends Actor {
  /** Makes a controller for {@link GameMode#login} to return. */
  public PlayerController() {}

  /**
   * Takes control of a pawn and becomes its owner. Any other controller loses it, and the previous
   * pawn is left unowned. Server only.
   */
  public final void possess(Pawn pawn) {
    Ownership.possess(actorState(), pawn.actorState());
  }

  /** Lets go of the pawn, which is left unowned. Server only. */
  public final void unpossess() {
    Ownership.unpossess(actorState());
  }

  /** Returns the possessed pawn, or null. */
  public final @Nullable Pawn pawn() {
    return ActorState.actorOf(actorState().linked(Link.POSSESSION)) instanceof Pawn pawn
        ? pawn
        : null;
  }

  /** Returns the actor that the player looks from: the one set, else the pawn, else this. */
  public final Actor viewTarget() {
    return (Actor) actorState().viewTarget().object();
  }

  /** Makes the player look from another actor; null goes back to the default. */
  public final void setViewTarget(@Nullable Actor target) {
    Ownership.link(actorState(), Link.VIEW_TARGET, ActorState.ofNullable(target));
  }

  /**
   * Returns where distances are measured from. Default: the view target's location. If this moves
   * another player's view target, that player's relevancy may follow one flush late.
   */
  protected Vec3 viewLocation() {
    return viewTarget().location();
  }

  /** Returns where the player looks, for priority. Default: along the view target's rotation. */
  protected Vec3 viewDirection() {
    return viewTarget().rotation().direction();
  }
}
