package dev.replication;

/** What an actor is on one end of a connection. */
public enum NetRole {
  /** The other end has no copy. */
  NONE,
  /** A replica that only follows the server. */
  SIMULATED_PROXY,
  /** A replica that this client's player controls. */
  AUTONOMOUS_PROXY,
  /** The original, whose writes count. */
  AUTHORITY
}
