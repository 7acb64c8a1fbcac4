package dev.replication.internal.packet;

import java.util.List;

/**
 * The reliable message streams of a link. Each keeps its own order. The bulk lanes take turns in
 * what {@link #ORDERED} leaves, which is about a quarter of the lanes' bytes at the least.
 */
public enum Lane {
  /** For the actors that the player controls. */
  BULK_OWN,
  /** For small actors. */
  BULK_SMALL,
  /** For actors in between. */
  BULK_MEDIUM,
  /** For large actors. */
  BULK_LARGE,
  /** Goes first. */
  ORDERED;

  /** The bulk lanes, by their number on the wire, which is their ordinal. */
  public static final List<Lane> BULK = List.of(BULK_OWN, BULK_SMALL, BULK_MEDIUM, BULK_LARGE);

  /** The width of that number. */
  public static final int BULK_BITS = 2;
}
