package dev.replication.examples.bench;

import dev.replication.Destination;
import dev.replication.Transport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.PortUnreachableException;
import java.net.SocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.Optional;

/**
 * A client's socket that its tick reads directly. Thousands of these leave more of the machine to
 * the server that is being measured than an I/O thread and its selector would. For one thread.
 */
final class PolledSocket implements Transport {
  private static final ByteBuffer ARRIVED = ByteBuffer.allocate(2_048);

  private final SocketAddress server;
  private final DatagramChannel channel;

  PolledSocket(Destination to) {
    server = new InetSocketAddress(to.host(), to.port());
    try {
      channel = DatagramChannel.open().connect(server);
      channel.configureBlocking(false);
      // Clients that fall behind then lose packets, where a backlog would slow them further.
      channel.setOption(StandardSocketOptions.SO_RCVBUF, 4_096);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public long nowNanos() {
    return System.nanoTime();
  }

  @Override
  public Optional<SocketAddress> serverAddress() {
    return Optional.of(server);
  }

  @Override
  public void receive(Receiver receiver) {
    try {
      while (channel.read(ARRIVED.clear()) > 0) {
        receiver.datagram(server, ARRIVED.array(), 0, ARRIVED.position(), nowNanos());
      }
    } catch (PortUnreachableException e) {
      // The server has closed, which its goodbye or the timeout will tell.
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void send(SocketAddress to, byte[] data, int offset, int length) {
    try {
      channel.write(ByteBuffer.wrap(data, offset, length));
    } catch (PortUnreachableException e) {
      // As in receive.
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void flush() {}

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
