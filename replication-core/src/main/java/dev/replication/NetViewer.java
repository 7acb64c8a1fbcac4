package dev.replication;

/**
 * One player's point of view in this flush. Only the library implements this, and an instance is
 * valid only during the call that it is passed to.
 */
public interface NetViewer {
  /** Returns the player's connection. */
  NetConnection connection();

  /** Returns the player's controller. */
  PlayerController controller();

  /** Returns the actor that the player looks from. */
  Actor viewTarget();

  /** Returns where the player looks from. */
  Vec3 location();

  /** Returns the unit vector that the player looks along. */
  Vec3 direction();
}
