package dev.replication.testing;

import dev.replication.Transport;

/**
 * The receiving side of a simulated socket. What arrives while it is closed is lost; what is still
 * on its way when it opens again reaches the new owner, as on a real port.
 */
final class SimulatedPort {
  private static final Transport.Receiver NOBODY = (from, data, offset, length, arrivedNanos) -> {};

  private final DelayLine incoming = new DelayLine();
  private boolean closed;

  DelayLine incoming() {
    return incoming;
  }

  void open(long nowNanos) {
    discardIfClosed(nowNanos);
    closed = false;
  }

  void receive(long nowNanos, Transport.Receiver receiver) {
    open(nowNanos);
    incoming.deliverDue(nowNanos, receiver);
  }

  /** Keeps a closed port from collecting everything that is sent to it. */
  void discardIfClosed(long nowNanos) {
    if (closed) {
      incoming.deliverDue(nowNanos, NOBODY);
    }
  }

  void close() {
    closed = true;
  }
}
