package dev.replication.internal.server;

import dev.replication.Disconnect;
import dev.replication.Disconnect.Cause;
import dev.replication.VerifiedTicket;
import dev.replication.internal.session.Pass;
import dev.replication.internal.ticket.Claims;
import dev.replication.internal.ticket.Keyring;
import dev.replication.internal.ticket.TicketCheck;
import dev.replication.internal.ticket.TicketRefusal;
import dev.replication.internal.wire.Credentials;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps one connection for each player that a ticket names.
 *
 * <p>A copied ticket looks exactly like its player's own after a crash. What tells them apart is
 * whether the first connection still lives, so a second one waits to see: it is refused if the
 * first is heard from, and takes over if that stays silent. So does an older ticket. A newer one
 * for the same player is the backend's word, and takes over at once.
 */
final class TicketHolders {
  /** A live client sends at least once a second, so this allows for two losses. */
  private static final long SILENT_NANOS = 3_000_000_000L;

  /** Packets that arrive this soon after a newcomer may be the last of a client that crashed. */
  private static final long IN_FLIGHT_NANOS = 500_000_000;

  /** The endings that the game chose, after which the same ticket must not bring a player back. */
  private static final Set<Cause> FINAL = EnumSet.of(Cause.HANDED_OFF, Cause.KICKED, Cause.CLOSED);

  /** A connection that has shown a whole ticket. */
  record Holder(
      ClientConnection link,
      Claims claims,
      VerifiedTicket ticket,
      Map<String, String> options,
      long sinceNanos) {}

  private final ServerCore server;
  private final TicketCheck check;
  private final Map<String, Holder> byPlayer = new HashMap<>();
  private final List<Holder> waiting = new ArrayList<>();

  TicketHolders(ServerCore server, TicketCheck check) {
    this.server = server;
    this.check = check;
  }

  /** Checks a hello's pass, and returns whether its player has a place already. */
  boolean isReturning(Pass pass) throws TicketRefusal {
    return byPlayer.containsKey(check.open(pass).claims.player());
  }

  /** Takes a login, whose token is the ticket's body. */
  void present(ClientConnection link, Credentials credentials) {
    try {
      Keyring.Opened opened = check.open(link.pass);
      VerifiedTicket ticket = opened.complete(credentials.token());
      waiting.add(
          new Holder(link, opened.claims, ticket, credentials.options(), server.nowNanos()));
    } catch (TicketRefusal refusal) {
      refuse(link, refusal);
    }
  }

  /** Lets those go on to {@code preLogin} whose player's earlier connection has been logged out. */
  void admitWaiting() {
    if (!waiting.isEmpty()) {
      waiting.removeIf(this::trySettle);
    }
  }

  /** Frees the player of a connection that has ended. */
  void ended(ClientConnection link, Disconnect why) {
    Holder holder = link.holder;
    if (holder != null) {
      byPlayer.remove(holder.claims.player());
      if (FINAL.contains(why.cause())) {
        check.spend(link.pass, holder.claims);
      }
    }
  }

  private boolean trySettle(Holder newcomer) {
    ClientConnection link = newcomer.link;
    if (!link.isOpen()) {
      return true;
    }
    try {
      Holder earlier = byPlayer.get(newcomer.claims.player());
      if (earlier != null) {
        challenge(earlier, newcomer);
        return false;
      }
      check.open(link.pass); // It may have been spent during the wait.
    } catch (TicketRefusal refusal) {
      refuse(link, refusal);
      return true;
    }
    byPlayer.put(newcomer.claims.player(), newcomer);
    link.holder = newcomer;
    server.connections.places.take(link, null);
    server.logins.begin(link, new Credentials(newcomer.options, new byte[0]));
    return true;
  }

  private void challenge(Holder earlier, Holder newcomer) throws TicketRefusal {
    long heardNanos = earlier.link.link().lastHeardNanos();
    if (!earlier.link.pass.equals(newcomer.link.pass)
        && newcomer.claims.issuedAtMillis() >= earlier.claims.issuedAtMillis()) {
      check.open(newcomer.link.pass); // A spent ticket must replace nobody.
      check.spend(earlier.link.pass, earlier.claims);
      earlier.link.end(Logins.REPLACED);
    } else if (server.nowNanos() - heardNanos > SILENT_NANOS) {
      earlier.link.end(Logins.REPLACED);
    } else if (heardNanos - newcomer.sinceNanos > IN_FLIGHT_NANOS) {
      throw new TicketRefusal(
          Cause.TICKET_USED, "The ticket's player is connected already. Close that client first.");
    }
  }

  private void refuse(ClientConnection link, TicketRefusal refusal) {
    link.end(server.logins.refused(link.address(), refusal.counter(), refusal.why()));
  }
}
