package dev.replication.internal.client;

import dev.replication.Transport;
import dev.replication.internal.replay.ReplayFile;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.Optional;

/** The transport of a client that plays a file: it tells the time, and closes the file. */
record ReplayTransport(ReplayFile file) implements Transport {
  @Override
  public long nowNanos() {
    return System.nanoTime();
  }

  @Override
  public Optional<SocketAddress> serverAddress() {
    return Optional.of(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
  }

  @Override
  public void receive(Receiver receiver) {}

  @Override
  public void send(SocketAddress to, byte[] data, int offset, int length) {}

  @Override
  public void flush() {}

  @Override
  public void close() {
    file.close();
  }
}
