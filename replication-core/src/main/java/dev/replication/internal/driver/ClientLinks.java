package dev.replication.internal.driver;

import dev.replication.Disconnect;
import dev.replication.NetCounter;
import dev.replication.NetLimits;
import dev.replication.NetServer;
import dev.replication.internal.interest.Interest;
import dev.replication.internal.packet.PacketLink;
import dev.replication.internal.session.ServerEndpoint;
import dev.replication.internal.session.Session;
import dev.replication.internal.state.ActorState;
import dev.replication.internal.state.Audience;
import dev.replication.internal.state.World;
import dev.replication.internal.support.PeerText;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A server's connections: who may come in, who must go, and whose turn it is. */
final class ClientLinks {
  private static final Logger LOG = LoggerFactory.getLogger(NetServer.class);

  /** Every connection, joining ones too. */
  final List<ClientLink> all = new ArrayList<>();

  /** Those that have had a player, in the order of logging in, and their audiences. */
  final List<ClientLink> playing = new ArrayList<>();

  final List<Audience> audiences = new ArrayList<>();

  /** Those in this process, apart because a game may ask for its net mode in every actor. */
  private final List<ClientLink> locals = new ArrayList<>();

  private final ServerCore server;
  private final World world;
  private final PacketLink.Settings linkSettings;
  private final int maxConnections;
  private final long joinTimeoutNanos;

  ClientLinks(ServerCore server, ServerSettings settings) {
    this.server = server;
    world = server.world;
    NetLimits limits = settings.limits;
    linkSettings =
        settings.link(
            Math.max(
                limits.maxClientRpcBytes(),
                (long) Credentials.MAX_EXPANSION * limits.maxLoginBytes()));
    maxConnections = settings.maxConnections;
    joinTimeoutNanos = settings.joinTimeoutNanos;
  }

  ServerEndpoint.Acceptor acceptor(boolean local) {
    return new ServerEndpoint.Acceptor() {
      @Override
      public @Nullable Disconnect refusal() {
        boolean full = all.size() >= maxConnections;
        if (!full && all.size() - playing.size() < world.limits().maxJoins()) {
          return null;
        }
        world.counters().increment(NetCounter.JOINS_REFUSED);
        return new Disconnect(
            Disconnect.Cause.SERVER_FULL,
            full
                ? "The server is full. Try again later."
                : "Too many players are joining. Try again shortly.");
      }

      @Override
      public void accepted(Session session) {
        ClientLink link = new ClientLink(server, session, linkSettings);
        all.add(link);
        if (local) {
          locals.add(link);
        }
        FlightEvents.connected(link);
      }
    };
  }

  boolean hasOpenLocal() {
    for (int i = 0; i < locals.size(); i++) {
      if (locals.get(i).isOpen()) {
        return true;
      }
    }
    return false;
  }

  /** Ends the connections that are silent or whose join is overdue. */
  void expire(long nowNanos, Logins logins) {
    for (int i = 0; i < all.size(); i++) {
      ClientLink link = all.get(i);
      if (nowNanos - link.link.lastHeardNanos() > linkSettings.timeoutNanos()) {
        link.end(
            new Disconnect(
                Disconnect.Cause.TIMED_OUT,
                "The server heard nothing from the client for "
                    + linkSettings.timeoutNanos() / 1_000_000
                    + " ms."));
      } else if (!link.hasLoggedIn() && nowNanos - link.acceptedAtNanos > joinTimeoutNanos) {
        link.end(joinOverdue());
      } else if (!link.joins.isEmpty()
          && nowNanos - link.joins.get(0).startedAtNanos > joinTimeoutNanos) {
        logins.refuse(link.joins.get(0), joinOverdue());
      }
    }
  }

  /** Ends those past their own limit, then the worst until the rest are within the server's. */
  void shedLoad() {
    while (true) {
      long total = 0;
      ClientLink worst = null;
      for (int i = 0; i < all.size(); i++) {
        ClientLink link = all.get(i);
        if (link.heldBytes() > world.limits().maxConnectionBytes()) {
          link.end(
              new Disconnect(
                  Disconnect.Cause.LIMIT_EXCEEDED,
                  "The server holds more than "
                      + world.limits().maxConnectionBytes()
                      + " bytes for this connection (NetLimits.maxConnectionBytes)."));
        }
        long held = link.isOpen() ? link.heldBytes() : 0;
        total += held;
        if (held > 0 && (worst == null || held > worst.heldBytes())) {
          worst = link;
        }
      }
      if (worst == null || total <= world.limits().maxServerBytes()) {
        return;
      }
      worst.end(
          new Disconnect(
              Disconnect.Cause.LIMIT_EXCEEDED,
              "The server holds too much data, most of it for this connection (NetLimits.maxServerBytes)."));
    }
  }

  /**
   * Takes the ended connections apart.
   *
   * @param kickedToo false to let a kicked client first have the calls made before the kick
   */
  void removeEnded(boolean kickedToo, Logins logins, Interest interest) {
    for (int i = 0; i < all.size(); i++) {
      ClientLink link = all.get(i);
      Disconnect why = link.ending();
      if (why != null && (kickedToo || why.cause() != Disconnect.Cause.KICKED)) {
        all.remove(i--);
        locals.remove(link);
        takeApart(link, why, logins, interest);
      }
    }
  }

  private void takeApart(ClientLink link, Disconnect why, Logins logins, Interest interest) {
    LOG.debug("{} ended: {} {}", link.address(), why.cause(), PeerText.escape(why.message()));
    FlightEvents.disconnected(link, why);
    link.outbox.flush();
    link.link.close(DriverCore.asThePeerSeesIt(why));
    if (playing.remove(link)) {
      audiences.remove(link.audience);
      interest.removeAudience(link.audience);
    }
    link.channels.abandon();
    for (Join join : List.copyOf(link.joins)) {
      logins.abandon(join, why);
    }
    for (ActorState controller : List.copyOf(link.audience.players())) {
      logins.logout(link, controller, why);
    }
  }

  private Disconnect joinOverdue() {
    return new Disconnect(
        Disconnect.Cause.TIMED_OUT,
        "The join took longer than the server's joinTimeout of "
            + joinTimeoutNanos / 1_000_000
            + " ms.");
  }
}
