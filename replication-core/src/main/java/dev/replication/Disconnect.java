package dev.replication;

import java.util.Objects;

/**
 * Why a connection ended.
 *
 * @param cause the kind of ending
 * @param message a sentence for people; it may have been written by the other end
 */
public record Disconnect(Cause cause, String message) {
  /** Refuses null parts. */
  public Disconnect {
    Objects.requireNonNull(cause, "cause");
    Objects.requireNonNull(message, "message");
  }

  /** The kinds of ending. Later releases may add more, so give a switch a default branch. */
  public enum Cause {
    /** This end was closed. */
    CLOSED,
    /** The other end was closed. */
    CLOSED_BY_PEER,
    /** The other end fell silent, or a join missed its deadline. */
    TIMED_OUT,
    /** The server removed the player. */
    KICKED,
    /** The player logged in again on another connection. */
    REPLACED,
    /** The game refused the login. */
    LOGIN_REFUSED,
    /** The server has no room for another connection or join. */
    SERVER_FULL,
    /** The ends registered different classes or members. */
    TYPES_DIFFER,
    /** The ends speak different versions of the protocol. */
    VERSION_DIFFERS,
    /** The server's key is not the one that the client trusts. */
    UNTRUSTED_SERVER,
    /** An RPC's validation method returned false. */
    RPC_REJECTED,
    /** One of the {@link NetLimits} was passed. */
    LIMIT_EXCEEDED,
    /** The other end sent something that makes no sense. */
    PROTOCOL_ERROR,
    /**
     * The server no longer knows the connection. Only one with an identity file, or a {@link
     * MatchHost}, can say so.
     */
    SERVER_RESTARTED,
    /** The ticket is missing, forged or altered, or its key is one that the server lacks. */
    TICKET_INVALID,
    /** The ticket's lifetime is over. */
    TICKET_EXPIRED,
    /** The ticket is for another server. */
    TICKET_FOREIGN,
    /** The ticket's player is still connected, or the ticket has been spent. */
    TICKET_USED,
    /** The server sent the player to another match; see {@link NetClient#followHandOff()}. */
    HANDED_OFF,
    /** The player left one match by a hand-off, and did not get into the next. */
    HAND_OFF_FAILED
  }
}
