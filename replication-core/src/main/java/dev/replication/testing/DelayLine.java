package dev.replication.testing;

import dev.replication.Transport;
import java.net.SocketAddress;
import java.util.ArrayDeque;
import java.util.PriorityQueue;

/** Holds datagrams until they are due. Reuses its buffers, so steady traffic makes no garbage. */
final class DelayLine {
  /** Buffers grow in steps of this size, so that each is replaced only a few times. */
  private static final int BUFFER_STEP = 256;

  private final PriorityQueue<Datagram> waiting = new PriorityQueue<>();
  private final ArrayDeque<Datagram> spare = new ArrayDeque<>();
  private long nextSequence;

  void add(long dueNanos, SocketAddress peer, byte[] data, int offset, int length) {
    Datagram datagram = spare.isEmpty() ? new Datagram(peer) : spare.removeLast();
    if (datagram.data.length < length) {
      datagram.data = new byte[(length / BUFFER_STEP + 1) * BUFFER_STEP];
    }
    System.arraycopy(data, offset, datagram.data, 0, length);
    datagram.length = length;
    datagram.peer = peer;
    datagram.dueNanos = dueNanos;
    datagram.sequence = nextSequence++;
    waiting.add(datagram);
  }

  /** Hands over what is due, earliest first, and in the order of adding where times are equal. */
  void deliverDue(long nowNanos, Transport.Receiver receiver) {
    while (!waiting.isEmpty() && waiting.element().dueNanos - nowNanos <= 0) {
      deliverNext(receiver);
    }
  }

  void deliverAll(Transport.Receiver receiver) {
    while (!waiting.isEmpty()) {
      deliverNext(receiver);
    }
  }

  private void deliverNext(Transport.Receiver receiver) {
    Datagram datagram = waiting.remove();
    receiver.datagram(datagram.peer, datagram.data, 0, datagram.length, datagram.dueNanos);
    spare.addLast(datagram);
  }

  private static final class Datagram implements Comparable<Datagram> {
    SocketAddress peer;
    byte[] data = new byte[BUFFER_STEP];
    int length;
    long dueNanos;
    long sequence;

    Datagram(SocketAddress peer) {
      this.peer = peer;
    }

    @Override
    public int compareTo(Datagram other) {
      // A real clock may wrap, so only the difference has a meaning.
      long later = dueNanos - other.dueNanos;
      return later != 0 ? Long.signum(later) : Long.compare(sequence, other.sequence);
    }
  }
}
