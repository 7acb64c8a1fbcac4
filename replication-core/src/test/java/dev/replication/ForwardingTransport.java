package dev.replication;

import java.net.SocketAddress;
import java.util.Optional;

/** A transport that does what another does, for a test to change one thing about. */
class ForwardingTransport implements Transport {
  private final Transport inner;

  ForwardingTransport(Transport inner) {
    this.inner = inner;
  }

  @Override
  public long nowNanos() {
    return inner.nowNanos();
  }

  @Override
  public Optional<SocketAddress> serverAddress() {
    return inner.serverAddress();
  }

  @Override
  public void receive(Receiver receiver) {
    inner.receive(receiver);
  }

  @Override
  public void send(SocketAddress to, byte[] data, int offset, int length) {
    inner.send(to, data, offset, length);
  }

  @Override
  public void flush() {
    inner.flush();
  }

  @Override
  public void close() {
    inner.close();
  }
}
