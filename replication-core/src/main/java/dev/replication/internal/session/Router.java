package dev.replication.internal.session;

import java.net.SocketAddress;

/**
 * Takes datagrams away from the endpoint in front of many matches, to their {@link SharedPort}s.
 */
public interface Router {
  /** Returns whether a match takes this hello, whose address is proven. If not, it is refused. */
  boolean forwardHello(
      Pass pass, SocketAddress from, byte[] data, int offset, int length, long arrivedNanos);

  /** Returns whether a match has claimed this sealed packet's connection. */
  boolean forwardSealed(
      int connectionId, SocketAddress from, byte[] data, int offset, int length, long arrivedNanos);
}
