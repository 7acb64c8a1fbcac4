package dev.replication;

import java.net.SocketAddress;
import java.util.Optional;

/**
 * Moves datagrams and tells the time. A driver calls it from the thread that is ticking, one call
 * at a time, and closes it when the driver closes. Datagrams may be lost, doubled or reordered.
 */
public interface Transport extends AutoCloseable {
  /** Returns a monotonic clock in nanoseconds. Only differences between readings have a meaning. */
  long nowNanos();

  /** Returns the server's address if this is a client's transport, and empty on a server's. */
  Optional<SocketAddress> serverAddress();

  /**
   * Hands over the datagrams that have arrived so far, oldest first, without blocking. An exception
   * ends the tick, and goes to its caller.
   */
  void receive(Receiver receiver);

  /**
   * Copies a datagram for sending, at the latest by the next {@link #flush()}. Never blocks. An
   * exception goes to the driver's error handler, and the datagram counts as lost.
   */
  void send(SocketAddress to, byte[] data, int offset, int length);

  /**
   * Starts sending everything passed to {@link #send} so far. An exception goes to the driver's
   * error handler.
   */
  void flush();

  /**
   * Frees the transport. Closing twice does nothing. An exception goes to the driver's error
   * handler.
   */
  @Override
  void close();

  /** Takes datagrams from a transport. */
  @FunctionalInterface
  interface Receiver {
    /**
     * Takes one datagram. The array is only valid during the call.
     *
     * @param arrivedNanos when it arrived, on the transport's clock
     */
    void datagram(SocketAddress from, byte[] data, int offset, int length, long arrivedNanos);
  }
}
