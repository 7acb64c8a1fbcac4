package dev.replication;

import dev.replication.internal.ticket.TicketParts;
import java.util.Objects;

/**
 * All that a client needs to join one match as one player. A backend makes it with {@link
 * TicketKeys#issue}, and the client gives it to {@link NetClient.Builder#connect(Ticket,
 * java.util.function.Function)}. The client can read where it leads, and nothing else. Immutable.
 */
public final class Ticket {
  final TicketParts parts;

  Ticket(TicketParts parts) {
    this.parts = parts;
  }

  /**
   * Reads what {@link #text()} returned. Only a server can tell whether the ticket is genuine.
   *
   * @throws IllegalArgumentException if the text does not have the form of a ticket
   */
  public static Ticket parse(String text) {
    return new Ticket(TicketParts.parse(Objects.requireNonNull(text, "text")));
  }

  /**
   * Returns the ticket in letters, digits, dots, hyphens and underscores. It is as secret as a
   * password, so send it to the player over HTTPS.
   */
  public String text() {
    return parts.text();
  }

  /** Returns the server that takes this ticket. */
  public Destination destination() {
    return parts.destination();
  }

  /** Leaves the secret out, so that it is safe in a log. */
  @Override
  public String toString() {
    return "Ticket[to " + destination().host() + " port " + destination().port() + "]";
  }
}
