package dev.replication.internal.server;

import dev.replication.Transport;
import java.net.SocketAddress;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * The datagrams waiting at one end of a {@link LocalHub}, or for a hosted match. Any thread may
 * add; one may drain.
 */
public final class LocalMailbox {
  /** An end that stops ticking loses its oldest datagrams beyond this many. */
  static final int CAPACITY = 8_192;

  private static final int USUAL_LARGEST_BYTES = 1_200;

  private final ArrayDeque<Datagram> waiting = new ArrayDeque<>();
  private final ArrayDeque<Datagram> spare = new ArrayDeque<>();
  private boolean closed;

  /** Copies a datagram in, and returns false if that pushed the oldest out. */
  public synchronized boolean add(
      SocketAddress from, byte[] data, int offset, int length, long nowNanos) {
    if (closed) {
      return true;
    }
    boolean full = waiting.size() == CAPACITY;
    Datagram datagram = full ? waiting.pollFirst() : spare.pollLast();
    if (datagram == null || datagram.data.length < length) {
      datagram = new Datagram(from, Math.max(length, USUAL_LARGEST_BYTES));
    }
    System.arraycopy(data, offset, datagram.data, 0, length);
    datagram.from = from;
    datagram.length = length;
    datagram.arrivedNanos = nowNanos;
    waiting.addLast(datagram);
    return !full;
  }

  /** Hands over no more than is waiting now, and holds no lock while the receiver runs. */
  public void drain(Transport.Receiver receiver) {
    for (int left = size(); left > 0; left--) {
      Datagram datagram = take();
      if (datagram == null) {
        return;
      }
      receiver.datagram(datagram.from, datagram.data, 0, datagram.length, datagram.arrivedNanos);
      recycle(datagram);
    }
  }

  /** Returns whether it has been closed. */
  public synchronized boolean isClosed() {
    return closed;
  }

  /** Drops what waits, and all that comes later. */
  public synchronized void close() {
    closed = true;
    waiting.clear();
    spare.clear();
  }

  private synchronized int size() {
    return waiting.size();
  }

  private synchronized @Nullable Datagram take() {
    return waiting.pollFirst();
  }

  private synchronized void recycle(Datagram datagram) {
    spare.addLast(datagram);
  }

  private static final class Datagram {
    final byte[] data;
    SocketAddress from;
    int length;
    long arrivedNanos;

    Datagram(SocketAddress from, int capacity) {
      this.from = from;
      this.data = new byte[capacity];
    }
  }
}
