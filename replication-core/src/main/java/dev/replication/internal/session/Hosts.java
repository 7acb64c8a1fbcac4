package dev.replication.internal.session;

import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.net.SocketAddress;

/** Tells which addresses belong together. */
public final class Hosts {
  private static final int IPV6_PREFIX_BYTES = 8;

  private Hosts() {}

  /** Returns a key for what one party is likely to control: an IPv4 address, or an IPv6 /64. */
  public static Object of(SocketAddress address) {
    if (!(address instanceof InetSocketAddress inet) || inet.isUnresolved()) {
      return address;
    }
    return inet.getAddress() instanceof Inet6Address ipv6
        ? (Object) Wire.read(ipv6.getAddress(), 0, IPV6_PREFIX_BYTES)
        : inet.getAddress();
  }

  /** Returns whether an address is on this machine's loopback interface. */
  public static boolean isLoopback(SocketAddress address) {
    return address instanceof InetSocketAddress inet
        && !inet.isUnresolved()
        && inet.getAddress().isLoopbackAddress();
  }
}
