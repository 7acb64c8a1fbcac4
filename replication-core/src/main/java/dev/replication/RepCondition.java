package dev.replication;

/**
 * Says which connections get a field or a component. When a condition turns true for a connection,
 * it gets the current value; while it is false, the client keeps what it had.
 */
public enum RepCondition {
  /** Everyone. */
  NONE,
  /** No one. */
  NEVER,
  /** Everyone, but only when their replica is created. */
  INITIAL_ONLY,
  /** The connection that owns the actor. */
  OWNER_ONLY,
  /** Everyone but the owner. */
  SKIP_OWNER,
  /** Connections where the actor is a simulated proxy. */
  SIMULATED_ONLY,
  /** The connection where the actor is an autonomous proxy. */
  AUTONOMOUS_ONLY,
  /** Simulated proxies, and everyone while the actor simulates physics. */
  SIMULATED_OR_PHYSICS,
  /** The owner, and everyone else when their replica is created. */
  INITIAL_OR_OWNER,
  /** Recordings. */
  REPLAY_ONLY,
  /** Recordings and the owner. */
  REPLAY_OR_OWNER,
  /** Everyone but recordings. */
  SKIP_REPLAY,
  /** As {@link #SIMULATED_ONLY}, without recordings. */
  SIMULATED_ONLY_NO_REPLAY,
  /** As {@link #SIMULATED_OR_PHYSICS}, without recordings. */
  SIMULATED_OR_PHYSICS_NO_REPLAY
}
