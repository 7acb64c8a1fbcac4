package dev.replication.internal.ticket;

import dev.replication.Disconnect;
import dev.replication.Disconnect.Cause;
import dev.replication.NetCounter;

/** Why a ticket lets nobody in. It has no stack trace, as strangers can cause any number. */
public final class TicketRefusal extends Exception {
  private static final long serialVersionUID = 1;

  private final Cause kind;

  /** Makes a refusal with one of the four causes that tickets have. */
  public TicketRefusal(Cause kind, String message) {
    super(message, null, false, false);
    this.kind = kind;
  }

  static TicketRefusal altered() {
    return new TicketRefusal(
        Cause.TICKET_INVALID, "The ticket is forged or was altered. Get a new one.");
  }

  /** Returns what the client is told. */
  public Disconnect why() {
    return new Disconnect(kind, String.valueOf(getMessage()));
  }

  /** Returns where it is counted. */
  public NetCounter counter() {
    return switch (kind) {
      case TICKET_EXPIRED -> NetCounter.TICKETS_EXPIRED;
      case TICKET_FOREIGN -> NetCounter.TICKETS_FOREIGN;
      case TICKET_USED -> NetCounter.TICKETS_USED;
      default -> NetCounter.TICKETS_INVALID;
    };
  }
}
