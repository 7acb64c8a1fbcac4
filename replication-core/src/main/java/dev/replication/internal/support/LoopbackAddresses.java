package dev.replication.internal.support;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;

/** Names for the ends of in-memory transports. No socket is ever opened on them. */
public final class LoopbackAddresses {
  private LoopbackAddresses() {}

  /** Returns the address in 127.0.0.0/8 that ends in the low 24 bits of {@code host}. */
  public static InetSocketAddress numbered(int host, int port) {
    byte[] bytes = {127, (byte) (host >>> 16), (byte) (host >>> 8), (byte) host};
    try {
      return new InetSocketAddress(InetAddress.getByAddress(bytes), port);
    } catch (UnknownHostException e) {
      throw new AssertionError("Four bytes are always an address.", e);
    }
  }
}
