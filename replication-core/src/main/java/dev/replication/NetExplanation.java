package dev.replication;

import java.util.List;
import java.util.Map;

/**
 * Why one client does or does not have one actor. It is a snapshot, and its {@code toString()} says
 * the same in sentences. Only the library implements this.
 *
 * <p>{@link #reason()} is about the world as it is now, and {@link #isHeld()} about the last flush.
 * They differ after a change that is not flushed yet, and while an actor lingers out of range.
 */
public interface NetExplanation {
  /** The rule that settles whether an actor is relevant. More may be added. */
  enum Reason {
    /** The connection owns it. */
    OWNED(true),
    /** It is a player's view target, or is owned by one. */
    VIEW_TARGET(true),
    /** A player's view target is its instigator. */
    INSTIGATED(true),
    /** It is always relevant. */
    ALWAYS_RELEVANT(true),
    /** A viewer is within its cull distance. */
    IN_RANGE(true),
    /** The {@link ReplicationGraph} adds it. */
    ADDED_BY_GRAPH(true),
    /** The connection is a recording. */
    RECORDED(true),
    /** Nothing but distance keeps it away. */
    OUT_OF_RANGE(false),
    /** {@link Actor#isNetRelevantFor} said no, or threw. */
    VETOED(false),
    /** It is hidden. */
    HIDDEN(false),
    /** It is only relevant to its owner, as every controller is. */
    ONLY_RELEVANT_TO_OWNER(false),
    /** The connection is not in its group. */
    NOT_IN_GROUP(false),
    /** The client has not loaded its level. */
    LEVEL_NOT_LOADED(false),
    /** It is a level's actor of {@link NetDormancy#INITIAL} dormancy that was never flushed. */
    NEVER_FLUSHED(false),
    /** It does not replicate, or was torn off. */
    NOT_REPLICATED(false),
    /** It was not spawned on this server. */
    NOT_SPAWNED(false),
    /** It has been destroyed. */
    DESTROYED(false),
    /** The connection has no player: it is still joining, or has ended. */
    NO_PLAYER(false);

    private final boolean relevant;

    Reason(boolean relevant) {
      this.relevant = relevant;
    }

    /** Returns whether this is a reason for the client to get the actor. */
    public boolean isRelevant() {
      return relevant;
    }
  }

  /** Returns the rule that settles it, for the viewer that comes closest to getting the actor. */
  Reason reason();

  /** Returns what the reason is about: the actor, or an owner or attach parent that it follows. */
  NetObject decidedBy();

  /** Returns whether the client has the actor, or has it on the way. */
  boolean isHeld();

  /** Returns whether the spawn or a known change waits for the budget or the update frequency. */
  boolean isPending();

  /** Returns whether the actor sleeps for this connection, so that plain writes go unnoticed. */
  boolean isDormant();

  /**
   * Returns the fields whose changes this client does not get, each with the condition that holds
   * it back. A component's field is named as in {@code "Inventory.gold"}.
   */
  Map<String, RepCondition> withheldFields();

  /** Returns the components that a group, a condition or {@code setReplicates} holds back. */
  List<ActorComponent> withheldComponents();
}
