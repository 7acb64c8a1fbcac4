package dev.replication;

/**
 * One player's point of view in this flush. Only the library implements this, and an instance is
 * valid only during the call that it is passed to.
 */
public interface NetViewer {
  /**
   * Returns whether {@link Actor#isNetRelevantFor} is being asked for a {@link Recording}. That
   * viewer stands where the actor does. It is no player, so asking it for its connection,
   * controller or view target ends the call, and leaves the actor out of the recording.
   */
  default boolean isRecording() {
    return false;
  }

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
