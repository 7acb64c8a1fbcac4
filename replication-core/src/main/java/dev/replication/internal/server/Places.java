package dev.replication.internal.server;

import dev.replication.Disconnect;
import dev.replication.NetCounter;
import dev.replication.internal.session.Hosts;
import dev.replication.internal.world.ActorFlag;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.net.SocketAddress;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Who may come in. A connection holds a place from its handshake on, or from the check of its
 * ticket, and a join until its login.
 *
 * <p>A host's places are bounded, since nobody takes a player's place away. Its joins are not, as a
 * whole LAN party may join at once: when they run out, the host with the most gives one up to a
 * newcomer from elsewhere.
 *
 * <p>Only {@code GameMode.login} can tell that a newcomer is a player who is still connected. So
 * while anyone looks likely to return, newcomers may join without a place, and are judged then.
 */
final class Places {
  /** Why there is no room. */
  record Refusal(NetCounter counter, Disconnect why) {
    Refusal(NetCounter counter, String message) {
      this(counter, new Disconnect(Disconnect.Cause.SERVER_FULL, message));
    }
  }

  static final Disconnect DISPLACED =
      new Disconnect(
          Disconnect.Cause.SERVER_FULL,
          "Too many players are joining from this address for the server's maxConnections or NetLimits.maxJoins. Try again shortly.");

  private static final Refusal FULL =
      new Refusal(NetCounter.JOINS_REFUSED, "The server is full. Try again later.");
  private static final Refusal BUSY =
      new Refusal(
          NetCounter.JOINS_REFUSED,
          "Too many players are joining (NetLimits.maxJoins). Try again shortly.");

  /** One household or office may fill a server that is no larger than this. */
  private static final int PARTY = 16;

  /** A live client sends at least once a second. */
  private static final long SILENT_NANOS = 1_500_000_000;

  private final List<ClientConnection> all;
  private final int maxConnections;
  private final int maxJoins;
  private final int maxPerHost;
  private final boolean exemptsLoopback;
  private final Refusal hostFull;

  Places(List<ClientConnection> all, ServerSettings settings) {
    this.all = all;
    maxConnections = settings.maxConnections;
    maxJoins = settings.limits.maxJoins();
    Integer chosen = settings.maxConnectionsPerHost;
    maxPerHost = chosen != null ? chosen : Math.max(PARTY, maxConnections - maxConnections / 4);
    exemptsLoopback = chosen == null;
    hostFull =
        new Refusal(
            NetCounter.JOINS_REFUSED_FOR_HOST,
            "Too many players are connected from this address (maxConnectionsPerHost is "
                + maxPerHost
                + ").");
  }

  /**
   * Returns why a newcomer may not begin to join, or null.
   *
   * @param returning whether its ticket names a player who has a place
   */
  @Nullable Refusal refusal(SocketAddress from, boolean returning, long nowNanos) {
    Object host = Hosts.of(from);
    Refusal noPlace = noPlace(from, host, null);
    if (noPlace != null
        && !returning
        && !(noPlace.equals(FULL) && toMakeWay(host, true) != null)
        && count(link -> mayReturn(link, nowNanos)) == 0) {
      return noPlace;
    }
    return count(link -> !link.hasLoggedIn()) < maxJoins || toMakeWay(host, false) != null
        ? null
        : BUSY;
  }

  /** Returns the join that must end for a newcomer who was not refused, or null. */
  @Nullable ClientConnection displacedBy(ClientConnection newcomer) {
    ClientConnection forPlace =
        FULL.equals(noPlace(newcomer, null)) ? toMakeWay(newcomer.host, true) : null;
    return forPlace != null || count(link -> !link.hasLoggedIn()) < maxJoins
        ? forPlace
        : toMakeWay(newcomer.host, false);
  }

  /** Gives a connection a place, which may be that of one it replaces, or returns why not. */
  @Nullable Refusal take(ClientConnection link, @Nullable ClientConnection replaced) {
    Refusal refusal = link.hasPlace ? null : noPlace(link, replaced);
    link.hasPlace = refusal == null;
    return refusal;
  }

  private @Nullable Refusal noPlace(ClientConnection link, @Nullable ClientConnection leaving) {
    return noPlace(link.address(), link.host, leaving);
  }

  private @Nullable Refusal noPlace(
      SocketAddress from, Object host, @Nullable ClientConnection leaving) {
    Predicate<ClientConnection> placed = link -> link.hasPlace && link != leaving;
    if (maxPerHost < maxConnections
        && !(exemptsLoopback && Hosts.isLoopback(from))
        && count(placed.and(link -> link.host.equals(host))) >= maxPerHost) {
      return hostFull;
    }
    return count(placed) >= maxConnections ? FULL : null;
  }

  /**
   * Returns a join of the host with the most, if that leaves it no fewer than {@code host}. For a
   * place, only those count that have one and that {@code preLogin} has not accepted.
   */
  private @Nullable ClientConnection toMakeWay(Object host, boolean forPlace) {
    List<ClientConnection> joining =
        all.stream()
            .filter(link -> link.isOpen() && !link.hasLoggedIn())
            .filter(link -> !forPlace || (link.hasPlace && !link.welcomed))
            .toList();
    Object2IntOpenHashMap<Object> byHost = new Object2IntOpenHashMap<>();
    joining.forEach(link -> byHost.addTo(link.host, 1));
    return joining.stream()
        .filter(link -> byHost.getInt(link.host) >= byHost.getInt(host) + 2)
        .min(
            Comparator.<ClientConnection>comparingInt(link -> -byHost.getInt(link.host))
                .thenComparing(link -> link.welcomed))
        .orElse(null);
  }

  private static boolean mayReturn(ClientConnection link, long nowNanos) {
    return link.hasLoggedIn()
        && (nowNanos - link.link().lastHeardNanos() > SILENT_NANOS
            || link.players().stream().anyMatch(player -> player.has(ActorFlag.KEPT_ON_LOGOUT)));
  }

  private long count(Predicate<ClientConnection> which) {
    return all.stream().filter(link -> link.isOpen() && which.test(link)).count();
  }
}
