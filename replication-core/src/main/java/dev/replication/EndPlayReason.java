package dev.replication;

/** Why an object's life on this end is over. */
public enum EndPlayReason {
  /** It was destroyed, or removed from its actor. */
  DESTROYED,
  /** It lives on at the server, but this client may no longer see it. */
  IRRELEVANT,
  /** Its level was unloaded. */
  LEVEL_UNLOADED,
  /** The connection ended, or the driver was closed. */
  DISCONNECTED,
  /** This client spawned it ahead, with {@link Prediction#spawn}, and the server did not. */
  MISPREDICTED
}
