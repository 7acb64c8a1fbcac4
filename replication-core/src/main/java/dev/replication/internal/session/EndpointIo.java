package dev.replication.internal.session;

import dev.replication.NetCounter;
import dev.replication.Transport;
import dev.replication.internal.support.Counters;
import java.net.SocketAddress;
import java.util.random.RandomGenerator;

/** What the sessions of one endpoint share. Owned by the ticking thread. */
final class EndpointIo {
  /** The packet being received. Apart from the other buffer, because a receiver may send. */
  final byte[] opened = new byte[Wire.MAX_DATAGRAM_BYTES];

  /** The datagram being sent. */
  final byte[] sealed = new byte[Wire.MAX_DATAGRAM_BYTES];

  final RandomGenerator random;

  private final Transport transport;
  private final Counters counters;

  /** The time of the latest receive or tick. */
  long nowNanos;

  EndpointIo(Transport transport, Counters counters) {
    this.transport = transport;
    this.counters = counters;
    this.random = Randomness.of(transport);
  }

  void send(SocketAddress to, byte[] datagram, int length) {
    transport.send(to, datagram, 0, length);
  }

  void send(SocketAddress to, byte[] datagram) {
    send(to, datagram, datagram.length);
  }

  void count(NetCounter counter) {
    counters.increment(counter);
  }
}
