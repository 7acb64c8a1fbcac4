package dev.replication.netty;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.channels.DatagramChannel;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** Chooses the addresses at the two ends of a client's socket. */
final class Hosts {
  private Hosts() {}

  static InetSocketAddress resolve(String host, int port) {
    if (host.isBlank()) {
      throw new IllegalArgumentException("host is blank. For this machine, write \"localhost\".");
    }
    try {
      InetAddress chosen =
          choose(List.of(InetAddress.getAllByName(host)), address -> hasRoute(address, port));
      // A server's localAddress() may be the wildcard, which is no place to send to.
      return new InetSocketAddress(
          chosen.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : chosen, port);
    } catch (UnknownHostException e) {
      throw new UncheckedIOException(
          "Cannot connect to \""
              + host
              + "\": the host is unknown. Check its spelling, and give the port separately.",
          e);
    }
  }

  /**
   * Prefers IPv4. UDP gives no sign of having picked the wrong family, and a server on 127.0.0.1
   * must be found even where localhost resolves to ::1 first.
   */
  static InetAddress choose(List<InetAddress> candidates, Predicate<InetAddress> hasRoute) {
    if (candidates.size() == 1) {
      return candidates.get(0);
    }
    return candidates.stream()
        .sorted(Comparator.comparing(address -> !(address instanceof Inet4Address)))
        .filter(hasRoute)
        .findFirst()
        .orElse(candidates.get(0));
  }

  /**
   * A loopback server is trusted without a fingerprint, so its client must be out of other
   * machines' reach. Any other client takes the wildcard, and so survives a change of network.
   */
  static InetSocketAddress localAddressFor(InetSocketAddress server) {
    return server.getAddress().isLoopbackAddress()
        ? new InetSocketAddress(server.getAddress(), 0)
        : new InetSocketAddress(0);
  }

  /** Connecting a UDP socket consults the routing table and sends nothing. */
  private static boolean hasRoute(InetAddress address, int port) {
    try (DatagramChannel probe = DatagramChannel.open()) {
      probe.connect(new InetSocketAddress(address, port));
      return true;
    } catch (IOException | UnsupportedAddressTypeException e) {
      return false;
    }
  }
}
