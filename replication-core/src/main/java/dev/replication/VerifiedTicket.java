package dev.replication;

/**
 * What a genuine {@link Ticket} says, as its maker wrote it. Only the library implements this. Any
 * thread may read it.
 */
public interface VerifiedTicket {
  /** Returns the player. A server has at most one connection for each. */
  String player();

  /** Returns the name of the match. */
  String match();

  /** Returns a copy of the game's own bytes. A player who reconnects brings the same again. */
  byte[] data();

  /** Returns this server as the player reaches it, which a hand-off within the process needs. */
  Destination destination();
}
