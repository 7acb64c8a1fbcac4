package dev.replication.internal.packet;

/** The two reliable message streams of a link. Each keeps its own order. */
public enum Lane {
  /** Goes first. */
  ORDERED,
  /** Gets what {@link #ORDERED} leaves, and about a quarter of the lanes' bytes at the least. */
  BULK
}
