package dev.replication;

/**
 * One way in which a client's types differ from its server's.
 *
 * @param member where, such as {@code Tank}, {@code Tank.parts[].wear} or {@code Tank.fire()}
 * @param effect what it does to play
 * @param description both in a sentence or two, which are safe to log
 */
public record TypeDifference(String member, Effect effect, String description) {
  /** What a difference does to play. */
  public enum Effect {
    /** Values carry over, as after a rename, a new order, another precision or another width. */
    ADAPTED,
    /** The server lacks it. */
    ONLY_ON_CLIENT,
    /** The client lacks it. */
    ONLY_ON_SERVER,
    /** Both have it, in forms that do not fit, so it does not travel. */
    SKIPPED,
    /** A player who needs it is disconnected with {@code TYPES_DIFFER}. */
    DISCONNECTS
  }

  /** Returns the description. */
  @Override
  public String toString() {
    return description;
  }
}
