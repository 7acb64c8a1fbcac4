package dev.replication.internal.server;

import dev.replication.Disconnect;
import dev.replication.NetCounter;
import dev.replication.NetLimits;
import dev.replication.NetServer;
import dev.replication.internal.driver.Parting;
import dev.replication.internal.packet.PacketLink;
import dev.replication.internal.session.Pass;
import dev.replication.internal.session.ServerEndpoint;
import dev.replication.internal.session.Session;
import dev.replication.internal.support.PeerText;
import dev.replication.internal.ticket.TicketRefusal;
import dev.replication.internal.wire.Credentials;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.World;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A server's connections: how they come in, and how they go. */
final class ClientConnections {
  private static final Logger LOG = LoggerFactory.getLogger(NetServer.class);

  /** Every connection, joining ones too. */
  final List<ClientConnection> all = new ArrayList<>();

  /** Those that have had a player, in the order of logging in. */
  final List<ClientConnection> playing = new ArrayList<>();

  /** Those in this process, apart because a game may ask for its net mode in every actor. */
  private final List<ClientConnection> locals = new ArrayList<>();

  /**
   * Those that have ended for the game, and whose goodbye waits for their last calls or their
   * hand-off.
   */
  private final List<ClientConnection> parting = new ArrayList<>();

  final Places places;
  private final ServerCore server;
  private final World world;
  private final PacketLink.Settings linkSettings;

  private final long joinTimeoutNanos;

  ClientConnections(ServerCore server, ServerSettings settings) {
    this.server = server;
    world = server.world;
    NetLimits limits = settings.limits;
    linkSettings =
        settings.link(
            Math.max(
                limits.maxClientRpcBytes(),
                (long) Credentials.MAX_EXPANSION * limits.maxLoginBytes()));
    places = new Places(all, settings);
    joinTimeoutNanos = settings.joinTimeoutNanos;
  }

  ServerEndpoint.Acceptor acceptor(boolean local) {
    return new ServerEndpoint.Acceptor() {
      @Override
      public @Nullable Disconnect refusal(SocketAddress from, Pass pass) {
        if (server.isShuttingDown()) {
          return new Disconnect(Disconnect.Cause.CLOSED_BY_PEER, server.closeMessage());
        }
        try {
          Places.Refusal refusal =
              places.refusal(from, isReturning(pass, local), server.nowNanos());
          return refusal == null
              ? null
              : server.logins.refused(from, refusal.counter(), refusal.why());
        } catch (TicketRefusal refusal) {
          return server.logins.refused(from, refusal.counter(), refusal.why());
        }
      }

      @Override
      public void otherVersion(SocketAddress from, int version) {
        if (!server.isShuttingDown()) {
          server.logins.refused(
              from,
              NetCounter.JOINS_REFUSED_FOR_VERSION,
              new Disconnect(
                  Disconnect.Cause.VERSION_DIFFERS,
                  "The client speaks protocol version " + version + "."));
        }
      }

      @Override
      public void accepted(Session session, Pass pass) {
        ClientConnection link = new ClientConnection(server, session, pass, linkSettings);
        ClientConnection displaced = places.displacedBy(link);
        if (displaced != null) {
          displaced.end(
              server.logins.refused(
                  displaced.address(), NetCounter.JOINS_REFUSED_FOR_HOST, Places.DISPLACED));
        }
        if (!link.hasPass()) {
          places.take(link, null);
        }
        all.add(link);
        if (local) {
          locals.add(link);
        }
        FlightEvents.connected(link);
      }
    };
  }

  /** Checks a pass, and returns whether it names a player who is here. */
  private boolean isReturning(Pass pass, boolean local) throws TicketRefusal {
    if (pass.equals(Pass.NONE) && (local || server.tickets == null)) {
      return false;
    }
    if (server.tickets == null) {
      throw new TicketRefusal(
          Disconnect.Cause.TICKET_FOREIGN,
          "This server takes no tickets. Give it the keys with NetServer.Builder.tickets.");
    }
    return server.tickets.isReturning(pass);
  }

  boolean hasOpenLocal() {
    for (int i = 0; i < locals.size(); i++) {
      if (locals.get(i).isOpen()) {
        return true;
      }
    }
    return false;
  }

  /** Ends the connections that are silent, or whose join or map is overdue. */
  void expire(long nowNanos) {
    for (int i = 0; i < all.size(); i++) {
      ClientConnection link = all.get(i);
      if (nowNanos - link.link().lastHeardNanos() > linkSettings.timeoutNanos()) {
        link.end(
            new Disconnect(
                Disconnect.Cause.TIMED_OUT,
                "The server heard nothing from the client for "
                    + linkSettings.timeoutNanos() / 1_000_000
                    + " ms."));
      } else if (!link.hasLoggedIn() && nowNanos - link.acceptedAtNanos > joinTimeoutNanos) {
        link.end(overdue("The join"));
      } else if (link.loadedMapSerial < link.announcedMapSerial
          && nowNanos - link.loadingSinceNanos > joinTimeoutNanos) {
        link.end(overdue("Loading the map"));
      } else if (!link.joins.isEmpty()
          && nowNanos - link.joins.get(0).startedAtNanos > joinTimeoutNanos) {
        server.logins.refuse(link.joins.get(0), overdue("The join"));
      }
    }
  }

  /**
   * Ends the connection that needs the most, if that is past its limit or all are past the
   * server's. Returns whether it did.
   *
   * @param sharedBytes what several connections may hold, counted once
   */
  boolean shedLoad(long sharedBytes) {
    long total = sharedBytes;
    long most = 0;
    ClientConnection worst = null;
    for (int i = 0; i < all.size(); i++) {
      ClientConnection link = all.get(i);
      long needed = link.neededBytes();
      total += link.ownBytes();
      if (needed > most && link.isOpen()) {
        most = needed;
        worst = link;
      }
    }
    for (int i = 0; i < parting.size(); i++) {
      total += parting.get(i).ownBytes();
    }
    NetLimits limits = world.limits();
    if (total > limits.maxServerBytes() && !parting.isEmpty()) {
      endParting(link -> true); // Those who have left go before anyone who plays.
      return true;
    }
    if (worst == null
        || (most <= limits.maxConnectionBytes() && total <= limits.maxServerBytes())) {
      return false;
    }
    worst.end(
        new Disconnect(
            Disconnect.Cause.LIMIT_EXCEEDED,
            most > limits.maxConnectionBytes()
                ? "The server holds more than "
                    + limits.maxConnectionBytes()
                    + " bytes for this connection (NetLimits.maxConnectionBytes)."
                : "The server holds too much data, most of it for this connection (NetLimits.maxServerBytes)."));
    return true;
  }

  /**
   * Takes the ended connections apart.
   *
   * @param kickedToo false to let a kicked or handed-off client first have the calls made before
   */
  void removeEnded(boolean kickedToo) {
    for (int i = 0; i < all.size(); i++) {
      ClientConnection link = all.get(i);
      Disconnect why = link.ending();
      if (why != null
          && (kickedToo || (why.cause() != Disconnect.Cause.KICKED && link.handOff == null))) {
        all.remove(i--);
        locals.remove(link);
        takeApart(link, why);
      }
    }
  }

  /** Sends to the parting connections, and says goodbye to those that are done or out of time. */
  void flushParting(long nowNanos) {
    if (!parting.isEmpty()) {
      endParting(
          link ->
              link.handOff != null
                  ? link.handOff.advance(nowNanos, linkSettings.timeoutNanos(), joinTimeoutNanos)
                  : !link.awaitsCalls() || nowNanos - link.partingSinceNanos >= Parting.MAX_NANOS);
      parting.forEach(link -> link.flushLanes(nowNanos));
    }
  }

  /** Says goodbye to some of the parting connections. */
  void endParting(Predicate<ClientConnection> which) {
    List<ClientConnection> ending = parting.stream().filter(which).toList();
    parting.removeAll(ending);
    ending.forEach(ClientConnection::sayGoodbye);
  }

  boolean anyParting() {
    return !parting.isEmpty();
  }

  private void takeApart(ClientConnection link, Disconnect why) {
    LOG.debug("{} ended: {} {}", link.address(), why.cause(), PeerText.escape(why.message()));
    FlightEvents.disconnected(link, why);
    link.outbox().flush();
    if (server.tickets != null) {
      server.tickets.ended(link, why);
    }
    if (link.awaitsCalls() || link.handOff != null) {
      link.keepPromises();
      link.partingSinceNanos = server.nowNanos();
      parting.add(link);
    } else {
      link.sayGoodbye();
    }
    if (playing.remove(link)) {

      server.interest.removeConnection(link);
    }
    link.releaseActors();
    for (Join join : List.copyOf(link.joins)) {
      server.logins.abandon(join, why);
    }
    for (ActorState controller : List.copyOf(link.players())) {
      server.logins.logout(link, controller, why);
    }
  }

  private Disconnect overdue(String what) {
    return new Disconnect(
        Disconnect.Cause.TIMED_OUT,
        what
            + " took longer than the server's joinTimeout of "
            + joinTimeoutNanos / 1_000_000
            + " ms.");
  }
}
