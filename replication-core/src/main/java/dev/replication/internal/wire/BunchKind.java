package dev.replication.internal.wire;

/** How a bunch is to be read. */
public enum BunchKind {
  /** An update whose numbers are errors from a baseline. */
  PREDICTED,
  /** An update whose numbers are whole. */
  WHOLE,
  /** Everything needed to create the replica. */
  SPAWN
}
