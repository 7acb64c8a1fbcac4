package dev.replication.netty;

import dev.replication.Transport;
import java.io.UncheckedIOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds which of a name's addresses the server is at. UDP gives no sign of a wrong one, so, as in
 * RFC 8305, datagrams go to one more address every 250 ms, and the first to answer is the server.
 */
final class Dialer {
  private static final long ATTEMPT_GAP_NANOS = 250_000_000;

  private final UdpSockets sockets;
  private final List<Peer> candidates = new ArrayList<>();
  private volatile @Nullable Peer answered;
  private @Nullable Long firstSentNanos;

  /** Opens the sockets that reach the addresses. Call it on the I/O thread. */
  Dialer(UdpSockets sockets, List<InetAddress> addresses, int port) {
    this.sockets = sockets;
    Map<InetSocketAddress, UdpSocket> bound = new HashMap<>();
    for (int i = 0; i < addresses.size(); i++) {
      InetAddress address = addresses.get(i);
      try {
        UdpSocket socket = bound.computeIfAbsent(localAddressFor(address), sockets::bind);
        candidates.add(new Peer(new InetSocketAddress(address, port), socket));
      } catch (UncheckedIOException familyIsMissing) {
        if (candidates.isEmpty() && i == addresses.size() - 1) {
          throw familyIsMissing;
        }
      }
    }
  }

  /** Looks a name up, and returns its addresses in the order in which to try them. */
  static List<InetAddress> resolve(String host) {
    if (host.isBlank()) {
      throw new IllegalArgumentException("host is blank. For this machine, write \"localhost\".");
    }
    try {
      return order(Arrays.asList(InetAddress.getAllByName(host)));
    } catch (UnknownHostException e) {
      throw new UncheckedIOException(
          "Cannot connect to \""
              + host
              + "\": the host is unknown. Check its spelling, and give the port separately.",
          e);
    }
  }

  /**
   * Puts IPv4 first, since many servers listen on nothing else. A client that starts on loopback
   * may trust any key, so it never goes on to another machine.
   */
  static List<InetAddress> order(List<InetAddress> found) {
    List<InetAddress> sorted =
        found.stream()
            // A server's localAddress() may be the wildcard, which is no place to send to.
            .map(one -> one.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : one)
            .distinct()
            .sorted(Comparator.comparing(one -> !(one instanceof Inet4Address)))
            .toList();
    return sorted.get(0).isLoopbackAddress()
        ? sorted.stream().filter(InetAddress::isLoopbackAddress).toList()
        : sorted;
  }

  /** Returns the address that answered, or else the first. */
  Peer server() {
    Peer found = answered;
    return found != null ? found : candidates.get(0);
  }

  boolean isServer(SocketAddress address) {
    return candidates.contains(address);
  }

  void send(byte[] data, int offset, int length) {
    if (answered != null) {
      sockets.send(server(), data, offset, length);
      return;
    }
    if (firstSentNanos == null) {
      firstSentNanos = System.nanoTime();
    }
    long due = 1 + (System.nanoTime() - firstSentNanos) / ATTEMPT_GAP_NANOS;
    candidates.stream().limit(due).forEach(to -> sockets.send(to, data, offset, length));
  }

  /** Hands over what has arrived, except from the addresses that lost the race. */
  void receive(Transport.Receiver receiver) {
    sockets.receive(
        (from, data, offset, length, arrivedNanos) -> {
          int index = candidates.indexOf(from);
          if (index >= 0 && answered == null) {
            answered = candidates.get(index);
          }
          if (index < 0 || server().equals(from)) {
            receiver.datagram(from, data, offset, length, arrivedNanos);
          }
        });
  }

  /**
   * A loopback server is trusted without a fingerprint, so its client must be out of other
   * machines' reach. Any other client takes the wildcard, and so survives a change of network.
   */
  private static InetSocketAddress localAddressFor(InetAddress server) {
    return server.isLoopbackAddress() ? new InetSocketAddress(server, 0) : new InetSocketAddress(0);
  }
}
