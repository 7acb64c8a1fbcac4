package dev.replication.netty;

import java.net.InetSocketAddress;

/**
 * An address with the socket that reaches it. An answer must leave by the socket that was dialled,
 * or the firewall in front of the peer drops it. The driver hands this object back with each
 * answer, so no table is needed, and a forged datagram cannot change a route. It equals the plain
 * address.
 */
final class Peer extends InetSocketAddress {
  private static final long serialVersionUID = 1;

  final transient UdpSocket socket;

  Peer(InetSocketAddress address, UdpSocket socket) {
    super(address.getAddress(), address.getPort());
    this.socket = socket;
  }
}
