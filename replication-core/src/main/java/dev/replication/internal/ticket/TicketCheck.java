package dev.replication.internal.ticket;

import dev.replication.Disconnect.Cause;
import dev.replication.internal.session.Pass;
import java.util.Comparator;
import java.util.HashSet;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;

/**
 * Judges the passes that are shown to one server key. All matches of a host share it, so that a
 * spent ticket stays spent after its match has closed. Safe from any thread.
 */
public final class TicketCheck {
  /** A spent ticket is remembered this long past its expiry, in case the clock is set back. */
  private static final long CLOCK_STEP_MILLIS = 60_000;

  private record Spent(String routingKey, long expiresAtMillis) {}

  private final Keyring keys;
  private final String fingerprint;
  private final Set<String> spent = new HashSet<>();
  private final Queue<Spent> spentByExpiry =
      new PriorityQueue<>(Comparator.comparingLong(Spent::expiresAtMillis));

  /** Makes the check of the server with this fingerprint. */
  public TicketCheck(Keyring keys, String fingerprint) {
    this.keys = keys;
    this.fingerprint = fingerprint;
  }

  /** Opens a pass that is good here and now. */
  public Keyring.Opened open(Pass pass) throws TicketRefusal {
    if (pass.equals(Pass.NONE)) {
      throw new TicketRefusal(
          Cause.TICKET_INVALID, "This server needs a ticket. Connect with one from the backend.");
    }
    Keyring.Opened opened = keys.open(pass);
    if (!opened.claims.fingerprint().equals(fingerprint)) {
      throw new TicketRefusal(
          Cause.TICKET_FOREIGN, "The ticket is for another server. Get a new one.");
    }
    long overdueMillis = keys.nowMillis() - opened.claims.expiresAtMillis();
    if (overdueMillis >= 0) {
      throw new TicketRefusal(
          Cause.TICKET_EXPIRED,
          "The ticket expired "
              + overdueMillis / 1_000
              + " s ago by the server's clock. Get a new one.");
    }
    if (isSpent(pass)) {
      throw new TicketRefusal(
          Cause.TICKET_USED,
          "The ticket is spent: its player was handed off, kicked or given a newer one, or its"
              + " match has ended. Get a new one.");
    }
    return opened;
  }

  /** Refuses this ticket from now on. */
  public synchronized void spend(Pass pass, Claims claims) {
    if (spent.add(pass.routingKeyHex())) {
      spentByExpiry.add(new Spent(pass.routingKeyHex(), claims.expiresAtMillis()));
    }
    long forgetBeforeMillis = keys.nowMillis() - CLOCK_STEP_MILLIS;
    while (!spent.isEmpty() && spentByExpiry.element().expiresAtMillis() < forgetBeforeMillis) {
      spent.remove(spentByExpiry.remove().routingKey());
    }
  }

  private synchronized boolean isSpent(Pass pass) {
    return spent.contains(pass.routingKeyHex());
  }
}
