package dev.replication.internal.host;

import dev.replication.Disconnect;
import dev.replication.NetCounter;
import dev.replication.internal.session.Pass;
import dev.replication.internal.session.Router;
import dev.replication.internal.session.ServerEndpoint;
import dev.replication.internal.session.Session;
import dev.replication.internal.ticket.TicketRefusal;
import java.net.SocketAddress;

/**
 * Where one transport's datagrams come in. A hello with a good pass goes to its match, which makes
 * the session. Any other is refused here, and costs no match anything. Owned by the host's thread.
 */
record Entrance(HostCore host, SharedTransport transport, int index)
    implements Router, ServerEndpoint.Acceptor {

  @Override
  public boolean forwardHello(
      Pass pass, SocketAddress from, byte[] data, int offset, int length, long arrivedNanos) {
    try {
      HostedMatch match = host.findOrOpen(matchOf(pass));
      if (match == null || match.refusal != null || match.isHung()) {
        return false;
      }
      if (match.expectPlayer()) {
        match.ports.get(index).hellos.add(from, data, offset, length, arrivedNanos);
      }
      return true;
    } catch (TicketRefusal refusal) {
      return false; // Counted when it is answered, once however often the hello is repeated.
    }
  }

  @Override
  public boolean forwardSealed(
      int id, SocketAddress from, byte[] data, int offset, int length, long arrivedNanos) {
    return transport.forward(id, from, data, offset, length, arrivedNanos);
  }

  @Override
  public Disconnect refusal(SocketAddress from, Pass pass) {
    try {
      HostedMatch match = host.find(matchOf(pass));
      Disconnect notOpened = match == null ? null : match.refusal;
      if (notOpened != null) {
        return counted(NetCounter.JOINS_REFUSED_AT_LOGIN, notOpened);
      }
      String why;
      if (match != null) {
        why = "The match has stopped answering.";
      } else if (host.isDraining()) {
        why = HostCore.SHUTTING_DOWN;
      } else {
        why = "The server has as many matches as it may (maxMatches).";
      }
      return counted(
          NetCounter.JOINS_REFUSED,
          new Disconnect(Disconnect.Cause.SERVER_FULL, why + " Get a new ticket."));
    } catch (TicketRefusal refusal) {
      return counted(refusal.counter(), refusal.why());
    }
  }

  @Override
  public void otherVersion(SocketAddress from, int version) {
    host.counters.increment(NetCounter.JOINS_REFUSED_FOR_VERSION);
  }

  @Override
  public void accepted(Session session, Pass pass) {
    throw new AssertionError("The entrance refuses every hello that it keeps.");
  }

  private String matchOf(Pass pass) throws TicketRefusal {
    return host.shared.tickets().open(pass).claims.match();
  }

  private Disconnect counted(NetCounter counter, Disconnect why) {
    host.counters.increment(counter);
    return why;
  }
}
