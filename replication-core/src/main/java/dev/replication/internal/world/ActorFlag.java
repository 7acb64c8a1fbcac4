package dev.replication.internal.world;

/** An actor's switches, all off by default, each with what must be redone when it flips. */
public enum ActorFlag {
  /** Relevant at any distance. */
  ALWAYS_RELEVANT(Effect.RELEVANCY),
  /** Kept from all but its owner. */
  ONLY_RELEVANT_TO_OWNER(Effect.RELEVANCY),
  /** Relevant wherever its owner is. */
  USES_OWNER_RELEVANCY(Effect.RELEVANCY),
  /** Hidden. */
  HIDDEN(Effect.RELEVANCY),
  /** An autonomous proxy at its owner. */
  AUTONOMOUS_PROXY(Effect.CONDITIONS),
  /** Satisfies the physics conditions. */
  SIMULATES_PHYSICS(Effect.CONDITIONS),
  /** Movement comes only with the spawn. */
  MOVEMENT_WITHHELD(Effect.FIELD_CONDITIONS),
  /** Outlives its owner's logout. */
  KEPT_ON_LOGOUT(Effect.NONE),
  /** A controller that has, or once had, a connection. */
  HAS_LOGGED_IN(Effect.NONE),
  /** No longer replicates, and its replicas have become originals. */
  TORN_OFF(Effect.NONE),
  /** A level actor of initial dormancy that was never flushed, so that it has no channels. */
  UNFLUSHED(Effect.RELEVANCY);

  enum Effect {
    NONE,
    RELEVANCY,
    CONDITIONS,
    FIELD_CONDITIONS
  }

  final Effect effect;

  ActorFlag(Effect effect) {
    this.effect = effect;
  }
}
