package dev.replication.internal.world;

import dev.replication.EndPlayReason;
import dev.replication.internal.layout.RpcMethod;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Hears what the game does to its objects. The game may do these things from any callback, in the
 * middle of any stage, so a listener only takes notes for the next step of the flush.
 */
public interface WorldListener {
  /** Hears nothing. */
  WorldListener NOBODY = new WorldListener() {};

  /** An actor, or a plain object of a level, has entered the world. */
  default void spawned(ActorState actor) {}

  /** An actor has ended or was torn off. It still takes part in the next flush. */
  default void departed(ActorState actor) {}

  /** An object has ended, so references to it now read null. */
  default void ended(ObjectState object, EndPlayReason reason) {}

  /** An actor's location has changed. */
  default void moved(int actorIndex, Movement place) {}

  /** Something other than its location has changed who may see an actor. */
  default void relevancyChanged(ActorState actor) {}

  /** Who may see a component has changed. */
  default void visibilityChanged(ComponentState component) {}

  /** An actor's frequency, dormancy or need for polling has changed. */
  default void scheduleChanged(ActorState actor) {}

  /** An actor's location, rotation or velocity has changed, for the first time since its sample. */
  default void movementChanged(ActorState actor) {}

  /** An actor must be compared when its frequency next allows, even if it is dormant. */
  default void dirty(ActorState actor) {}

  /** An actor must be compared in the next flush, even if it is dormant. */
  default void dueNow(ActorState actor) {}

  /** A connection's players, view targets, groups or levels have changed. */
  default void viewChanged(Connection connection) {}

  /** Routes an RPC, and returns false if it was dropped. If not, its answer goes to the future. */
  default boolean call(
      ObjectState target,
      RpcMethod method,
      @Nullable Object[] arguments,
      @Nullable CompletableFuture<@Nullable Object> answer) {
    return false;
  }
}
