package dev.replication.internal.session;

import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.HexFormat;

/**
 * One try to connect. A client that starts again from the same port has a new key, and so is never
 * mistaken for its former self.
 */
record Attempt(SocketAddress address, String clientKeyHex) implements Comparable<Attempt> {
  private static final int IPV6_PREFIX_BYTES = 8;

  static Attempt of(SocketAddress address, byte[] clientKey) {
    return new Attempt(address, HexFormat.of().formatHex(clientKey));
  }

  byte[] clientKey() {
    return HexFormat.of().parseHex(clientKeyHex);
  }

  /** Returns what one party is likely to control: an IPv4 address, or an IPv6 /64. */
  Object host() {
    if (!(address instanceof InetSocketAddress inet) || inet.isUnresolved()) {
      return address;
    }
    return inet.getAddress() instanceof Inet6Address ipv6
        ? (Object) Wire.read(ipv6.getAddress(), 0, IPV6_PREFIX_BYTES)
        : inet.getAddress();
  }

  /** Lets hash maps stay fast even if a client picks keys whose hash codes collide. */
  @Override
  public int compareTo(Attempt other) {
    return clientKeyHex.compareTo(other.clientKeyHex);
  }
}
