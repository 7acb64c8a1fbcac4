package dev.replication.netty;

import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A server's socket for each address of the machine. A wildcard socket cannot tell which address
 * was dialled, and answers from whichever the routing table prefers. It stays for the addresses
 * that no interface lists, and a datagram on it is the sign that there may be a new one. Owned by
 * the I/O thread.
 */
final class Interfaces {
  private static final Logger LOG = LoggerFactory.getLogger(UdpTransport.class);
  private static final long SCAN_GAP_NANOS = 1_000_000_000;

  private final UdpSockets sockets;
  private final int port;
  private final Supplier<List<InetAddress>> addresses;
  private final Map<InetAddress, UdpSocket> bound = new HashMap<>();
  private long scannedNanos;

  Interfaces(UdpSockets sockets, int port, Supplier<List<InetAddress>> addresses) {
    this.sockets = sockets;
    this.port = port;
    this.addresses = addresses;
  }

  static List<InetAddress> ofThisMachine() {
    try {
      return NetworkInterface.networkInterfaces().flatMap(NetworkInterface::inetAddresses).toList();
    } catch (SocketException e) {
      LOG.debug("Cannot list the network interfaces.", e);
      return List.of();
    }
  }

  void scanIfDue(long nowNanos) {
    if (nowNanos - scannedNanos >= SCAN_GAP_NANOS) {
      scan();
    }
  }

  void scan() {
    scannedNanos = System.nanoTime();
    List<InetAddress> present = addresses.get();
    for (InetAddress address : List.copyOf(bound.keySet())) {
      if (!present.contains(address)) {
        sockets.unbind(bound.remove(address));
      }
    }
    for (InetAddress address : present) {
      try {
        bound.computeIfAbsent(address, next -> sockets.bind(new InetSocketAddress(next, port)));
      } catch (UncheckedIOException e) {
        LOG.debug("The wildcard socket goes on serving {}.", address, e);
      }
    }
  }
}
