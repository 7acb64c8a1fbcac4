package dev.replication.internal.world;

/** An actor's switches, all off by default. */
public enum ActorFlag {
  /** Relevant at any distance. */
  ALWAYS_RELEVANT,
  /** Kept from all but its owner. */
  ONLY_RELEVANT_TO_OWNER,
  /** Relevant wherever its owner is. */
  USES_OWNER_RELEVANCY,
  /** Hidden. */
  HIDDEN,
  /** An autonomous proxy at its owner. */
  AUTONOMOUS_PROXY,
  /** Lent to the controller that owns it, whose logout leaves it alone. */
  PILOTED,
  /** Satisfies the physics conditions. */
  SIMULATES_PHYSICS,
  /** Movement comes only with the spawn. */
  MOVEMENT_WITHHELD,
  /** Outlives its owner's logout. */
  KEPT_ON_LOGOUT,
  /** A controller that has, or once had, a connection. */
  HAS_LOGGED_IN,
  /** No longer replicates, and its replicas have become originals. */
  TORN_OFF,
  /** A level actor of initial dormancy that was never flushed, so that no connection holds it. */
  UNFLUSHED
}
