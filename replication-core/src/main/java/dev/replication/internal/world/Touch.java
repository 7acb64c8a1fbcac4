package dev.replication.internal.world;

/** What the game has touched in an object, besides its plain fields. Each is a bit. */
public final class Touch {
  /** {@code markDirty()} was called. */
  public static final int PUSH_FIELDS = 1;

  /** The condition of a field or of movement. */
  public static final int FIELD_CONDITIONS = 2;

  /** Location, rotation or velocity. */
  public static final int MOVEMENT = 4;

  /** A link, or anything else that an actor's {@link Conditions} depend on. */
  public static final int RELATIONS = 8;

  /** An actor's set of components. */
  public static final int ROSTER = 16;

  /** Who may see a component. */
  public static final int VISIBILITY = 32;

  private Touch() {}
}
