package dev.replication.internal.world;

import java.util.List;

/** The built-in references from one actor to another. */
public enum Link {
  /** The owner. */
  OWNER,
  /** The actor that caused this one. */
  INSTIGATOR,
  /** The actor that this one is attached to. */
  ATTACH_PARENT,
  /** A controller's pawn, or a pawn's controller. */
  POSSESSION,
  /** The actor that a controller was told to look from. */
  VIEW_TARGET;

  /** All of them, in order. */
  public static final List<Link> ALL = List.of(values());
}
