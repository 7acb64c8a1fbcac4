package dev.replication.netty;

import dev.replication.Transport;
import io.netty.buffer.ByteBuf;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.DatagramChannel;
import io.netty.util.concurrent.Future;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Joins a transport's sockets to the game's thread, through one {@link Handover} in each direction.
 * Only the I/O thread touches the sockets and Netty's buffers.
 */
final class UdpSockets {
  private final Supplier<DatagramChannel> channels;
  private final IoThread thread;
  private final Handover incoming;
  private final Handover outgoing;
  private final List<UdpSocket> all = new ArrayList<>();
  private final Runnable writeTask = this::writeQueued;
  private final Transport.Receiver writer = this::write;
  private final AtomicBoolean writeScheduled = new AtomicBoolean();
  private final AtomicBoolean closed = new AtomicBoolean();
  private final AtomicLong lost = new AtomicLong();
  private final AtomicReference<@Nullable RuntimeException> unreported = new AtomicReference<>();
  private @Nullable Interfaces interfaces;

  UdpSockets(Supplier<DatagramChannel> channels, IoThread thread, int maxQueuedDatagrams) {
    this.channels = channels;
    this.thread = thread;
    incoming = new Handover(maxQueuedDatagrams);
    outgoing = new Handover(maxQueuedDatagrams);
  }

  /** Runs the first binds on the I/O thread and waits for them. If they fail, frees everything. */
  <T> T start(Supplier<T> binds) {
    try {
      if (loop().inEventLoop()) {
        return binds.get();
      }
      Future<T> done = loop().submit(binds::get).syncUninterruptibly();
      return done.getNow();
    } catch (RuntimeException e) {
      close();
      throw e instanceof RejectedExecutionException ? cannotRun(e) : e;
    }
  }

  long droppedDatagrams() {
    return incoming.dropped() + outgoing.dropped() + lost.get();
  }

  void receive(Transport.Receiver receiver) {
    incoming.drain(receiver);
  }

  void send(InetSocketAddress to, byte[] data, int offset, int length) {
    if (!closed.get()) {
      outgoing.add(to, data, offset, length);
    }
  }

  /** Wakes the I/O thread at most once, however much is queued, and throws what it failed at. */
  void flush() {
    if (outgoing.size() > 0
        && writeScheduled.compareAndSet(false, true)
        && !thread.run(writeTask)) {
      fail(groupWasShutDown());
    }
    RuntimeException failure = unreported.getAndSet(null);
    if (failure != null) {
      throw failure;
    }
  }

  void close() {
    if (!closed.compareAndSet(false, true)) {
      return;
    }
    thread.finish(this::writeQueuedAndClose);
    incoming.clear();
  }

  /** Binds one more socket. This and what follows are for the I/O thread. */
  UdpSocket bind(InetSocketAddress address) {
    UdpSocket socket = new UdpSocket(this, address);
    all.add(socket);
    return socket;
  }

  void unbind(UdpSocket socket) {
    all.remove(socket);
    socket.close();
  }

  /** Has a socket kept for each of the machine's addresses, beside the wildcard's. */
  void follow(Interfaces machine) {
    interfaces = machine;
    machine.scan();
  }

  void arrived(Peer from, ByteBuf content) {
    long nowNanos = System.nanoTime();
    incoming.add(from, content, nowNanos);
    if (interfaces != null && from.socket == all.get(0)) {
      interfaces.scanIfDue(nowNanos);
    }
  }

  List<UdpSocket> all() {
    return all;
  }

  EventLoop loop() {
    return thread.loop();
  }

  DatagramChannel newChannel() {
    return channels.get();
  }

  void countLost() {
    lost.incrementAndGet();
  }

  /** Has the next flush throw, which is how the driver's error handler hears. */
  void fail(RuntimeException failure) {
    unreported.set(failure);
  }

  static IllegalStateException cannotRun(@Nullable Throwable cause) {
    return new IllegalStateException(
        "Cannot run a UDP socket on this event loop group. Check that the group is not shut down; if"
            + " it is not NIO, pass its kind of channel to eventLoopGroup(group, channels).",
        cause);
  }

  static IllegalStateException groupWasShutDown() {
    return new IllegalStateException(
        "The UDP socket is closed, because its event loop group was shut down. Close the driver before the group.");
  }

  private void writeQueuedAndClose() {
    writeQueued();
    outgoing.clear();
    all.forEach(UdpSocket::close);
  }

  private void writeQueued() {
    writeScheduled.set(false);
    outgoing.drain(writer);
    all.forEach(UdpSocket::flush);
  }

  private void write(SocketAddress to, byte[] data, int offset, int length, long unusedNanos) {
    UdpSocket socket = to instanceof Peer peer && peer.socket.isOf(this) ? peer.socket : all.get(0);
    socket.write((InetSocketAddress) to, data, offset, length);
  }
}
