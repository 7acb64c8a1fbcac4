package dev.replication.internal.session;

import dev.replication.NetCounter;
import dev.replication.Transport;
import dev.replication.internal.support.Counters;
import dev.replication.internal.support.ErrorSink;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** What the sessions of one endpoint share. Owned by the ticking thread. */
final class EndpointIo {
  /** Authentic packets that the receivers have yet to get. */
  final PacketBatch opened = new PacketBatch(SealedSession::pass);

  /** Packets that have yet to be sealed, which wait only while {@link #holdsSends}. */
  final PacketBatch unsealed = new PacketBatch(SealedSession::sendWaiting);

  boolean holdsSends;

  /** The sessions whose peer has said goodbye, and that wait for packets sent before that. */
  final List<SealedSession> leaving = new ArrayList<>();

  /** The datagram being sent. */
  final byte[] sealed = new byte[Wire.MAX_DATAGRAM_BYTES];

  final RandomGenerator random;

  /** The transport, if it is one match's share of another. */
  final @Nullable SharedPort sharedPort;

  private final Transport transport;
  private final Counters counters;
  private final ErrorSink errors;

  /** The time of the latest receive or tick. */
  long nowNanos;

  EndpointIo(Transport transport, Counters counters, ErrorSink errors) {
    this.errors = errors;
    this.transport = transport;
    this.counters = counters;
    this.random = Randomness.of(transport);
    this.sharedPort = transport instanceof SharedPort shared ? shared : null;
  }

  /** Passes on all that has been received, and then the goodbyes that are due. */
  void finishReceiving() {
    opened.drain();
    leaving.removeIf(SealedSession::tryTakeGoodbye);
  }

  /** A datagram that the transport refuses counts as lost, so that the flush stays whole. */
  void send(SocketAddress to, byte[] datagram, int length) {
    try {
      transport.send(to, datagram, 0, length);
    } catch (RuntimeException error) {
      errors.report(null, "Transport.send", error);
    }
  }

  void send(SocketAddress to, byte[] datagram) {
    send(to, datagram, datagram.length);
  }

  void count(NetCounter counter) {
    counters.increment(counter);
  }
}
