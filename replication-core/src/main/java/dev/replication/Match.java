package dev.replication;

/**
 * The game's side of one match in a {@link MatchHost}: a {@link GameMode} with a frame loop. Its
 * methods run one at a time, though not always on the same thread, so what only this match uses
 * needs no locks. If one of the methods here throws, this match ends and the others go on.
 */
public interface Match extends GameMode {
  /**
   * Changes the settings of the match's server, such as {@code maxConnections}. The identity and
   * the ticket keys are always the host's, and the game mode is always this.
   */
  default void configure(NetServer.Builder server) {}

  /** Builds the world, before the first player logs in. */
  default void begin(NetServer server) {}

  /**
   * Plays one frame, between the dispatch and the flush, also before anyone has logged in. To end
   * the match, close the server: hand-offs that have begun still go through.
   */
  default void update(NetServer server) {}

  /**
   * Says that the host is {@linkplain MatchHost#drain draining}. Finish the match soon, or
   * {@linkplain NetConnection#handOff hand its players off}.
   */
  default void drain(NetServer server) {}

  /**
   * Says that the server has closed, for whatever cause, and that every player is logged out. It
   * runs once if {@link #begin} was called, and else never.
   */
  default void end() {}
}
