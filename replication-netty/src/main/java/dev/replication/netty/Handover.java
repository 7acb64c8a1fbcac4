package dev.replication.netty;

import dev.replication.Transport;
import io.netty.buffer.ByteBuf;
import java.net.SocketAddress;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * A bounded queue of datagrams from one thread to another. When full it drops the oldest, which is
 * the least useful. It holds copies in arrays that it reuses, so there is nothing to release.
 */
final class Handover {
  /** Arrays grow in steps of this size, so that each is replaced only a few times. */
  private static final int BUFFER_STEP = 256;

  private final int capacity;
  private final ArrayDeque<Datagram> waiting = new ArrayDeque<>();
  private final ArrayDeque<Datagram> spare = new ArrayDeque<>();
  private long dropped;

  Handover(int capacity) {
    this.capacity = capacity;
  }

  synchronized void add(SocketAddress peer, byte[] data, int offset, int length) {
    System.arraycopy(data, offset, append(peer, length, 0).data, 0, length);
  }

  synchronized void add(SocketAddress peer, ByteBuf content, long arrivedNanos) {
    int length = content.readableBytes();
    content.readBytes(append(peer, length, arrivedNanos).data, 0, length);
  }

  /**
   * Hands over no more than is waiting now, so that a flood cannot keep the caller here, and holds
   * no lock while the receiver runs.
   */
  void drain(Transport.Receiver receiver) {
    for (int left = size(); left > 0; left--) {
      Datagram datagram = take();
      if (datagram == null) {
        return;
      }
      receiver.datagram(datagram.peer, datagram.data, 0, datagram.length, datagram.arrivedNanos);
      recycle(datagram);
    }
  }

  synchronized int size() {
    return waiting.size();
  }

  synchronized long dropped() {
    return dropped;
  }

  synchronized void clear() {
    waiting.clear();
    spare.clear();
  }

  private Datagram append(SocketAddress peer, int length, long arrivedNanos) {
    Datagram datagram;
    if (waiting.size() == capacity) {
      datagram = waiting.removeFirst();
      dropped++;
    } else {
      datagram = spare.isEmpty() ? new Datagram(peer) : spare.removeLast();
    }
    if (datagram.data.length < length) {
      datagram.data = new byte[(length + BUFFER_STEP - 1) / BUFFER_STEP * BUFFER_STEP];
    }
    datagram.peer = peer;
    datagram.length = length;
    datagram.arrivedNanos = arrivedNanos;
    waiting.addLast(datagram);
    return datagram;
  }

  private synchronized @Nullable Datagram take() {
    return waiting.pollFirst();
  }

  private synchronized void recycle(Datagram datagram) {
    spare.addLast(datagram);
  }

  private static final class Datagram {
    SocketAddress peer;
    byte[] data = new byte[BUFFER_STEP];
    int length;
    long arrivedNanos;

    Datagram(SocketAddress peer) {
      this.peer = peer;
    }
  }
}
