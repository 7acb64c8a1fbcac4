package dev.replication.netty;

import dev.replication.Transport;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.DatagramPacket;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Joins a Netty channel to the game's thread, through one {@link Handover} in each direction. Only
 * the I/O thread touches Netty's buffers.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Write errors reach the handler; close is awaited.
final class UdpSocket {
  private static final Logger LOG = LoggerFactory.getLogger(UdpTransport.class);
  private static final int LARGEST_READ_BYTES = 2_048;

  /** Netty's default of 16 costs a trip through the selector for each handful of datagrams. */
  private static final int READS_PER_WAKE_UP = 256;

  /** Bounds what Netty holds while the kernel's send buffer is full. */
  private static final WriteBufferWaterMark UNSENT_BYTES =
      new WriteBufferWaterMark(512 << 10, 1 << 20);

  private final DatagramChannel channel;
  private final IoThread thread;
  private final Handover incoming;
  private final Handover outgoing;
  private final Runnable writeTask = this::writeQueued;
  private final Transport.Receiver writer = this::write;
  private final AtomicBoolean writeScheduled = new AtomicBoolean();
  private final AtomicBoolean closed = new AtomicBoolean();
  private final AtomicLong unsent = new AtomicLong();

  /** Kept here because a closed channel may forget it. */
  private volatile InetSocketAddress localAddress = new InetSocketAddress(0);

  UdpSocket(DatagramChannel channel, IoThread thread, int maxQueuedDatagrams) {
    this.channel = channel;
    this.thread = thread;
    incoming = new Handover(maxQueuedDatagrams);
    outgoing = new Handover(maxQueuedDatagrams);
    channel
        .config()
        .setWriteBufferWaterMark(UNSENT_BYTES)
        .setRecvByteBufAllocator(
            new FixedRecvByteBufAllocator(LARGEST_READ_BYTES)
                .maxMessagesPerRead(READS_PER_WAKE_UP));
    channel.pipeline().addLast(new Reader());
  }

  /** Binds the socket, or frees everything and throws. */
  void bind(InetSocketAddress address) {
    ChannelFuture registered = thread.loop().register(channel).awaitUninterruptibly();
    if (!registered.isSuccess()) {
      channel.unsafe().closeForcibly();
      thread.release();
      throw new IllegalStateException(
          "Cannot run a "
              + channel.getClass().getSimpleName()
              + " on this event loop group. Check that the group is not shut down; if it is not"
              + " NIO, pass its kind of channel to eventLoopGroup(group, channels).",
          registered.cause());
    }
    ChannelFuture bound = channel.bind(address).awaitUninterruptibly();
    if (!bound.isSuccess()) {
      close();
      throw cannotBind(address, bound.cause());
    }
    localAddress = channel.localAddress();
  }

  InetSocketAddress localAddress() {
    return localAddress;
  }

  long droppedDatagrams() {
    return incoming.dropped() + outgoing.dropped() + unsent.get();
  }

  void receive(Transport.Receiver receiver) {
    incoming.drain(receiver);
  }

  void send(InetSocketAddress to, byte[] data, int offset, int length) {
    if (!closed.get()) {
      outgoing.add(to, data, offset, length);
    }
  }

  /** Wakes the I/O thread at most once, however much is queued. */
  void flush() {
    if (outgoing.size() > 0
        && writeScheduled.compareAndSet(false, true)
        && !onIoThread(writeTask)) {
      LOG.warn(
          "UDP socket {} can send no more, because its event loop group was shut down. Close the"
              + " driver before the group.",
          localAddress);
    }
  }

  void close() {
    if (!closed.compareAndSet(false, true)) {
      return;
    }
    if (onIoThread(this::writeQueuedAndClose) && !thread.loop().inEventLoop()) {
      awaitPortFreed();
    }
    thread.release();
    incoming.clear();
  }

  /** NIO frees the port only when its selector next runs, which a scheduled task waits for. */
  private void awaitPortFreed() {
    channel.closeFuture().awaitUninterruptibly(IoThread.PATIENCE_MILLIS);
    try {
      thread
          .loop()
          .schedule(() -> {}, 1, TimeUnit.MILLISECONDS)
          .awaitUninterruptibly(IoThread.PATIENCE_MILLIS);
    } catch (RejectedExecutionException e) {
      LOG.debug("The event loop of UDP socket {} has already stopped.", localAddress, e);
    }
  }

  private boolean onIoThread(Runnable task) {
    if (thread.loop().inEventLoop()) {
      task.run();
      return true;
    }
    try {
      thread.loop().execute(task);
      return true;
    } catch (RejectedExecutionException e) {
      // A loop closes its channels as it shuts down.
      return false;
    }
  }

  private void writeQueuedAndClose() {
    writeQueued();
    outgoing.clear();
    channel.close();
  }

  private void writeQueued() {
    writeScheduled.set(false);
    outgoing.drain(writer);
    channel.flush();
  }

  private void write(SocketAddress to, byte[] data, int offset, int length, long unusedNanos) {
    if (!channel.isWritable()) {
      channel.flush();
    }
    if (!channel.isWritable()) {
      unsent.incrementAndGet();
      return;
    }
    ByteBuf content = channel.alloc().directBuffer(length).writeBytes(data, offset, length);
    channel.write(new DatagramPacket(content, (InetSocketAddress) to), channel.voidPromise());
  }

  private static UncheckedIOException cannotBind(InetSocketAddress address, Throwable cause) {
    return new UncheckedIOException(
        "Cannot open UDP port %d on %s: %s. Stop the program that is using the port, or choose"
                .formatted(address.getPort(), address.getHostString(), reason(cause))
            + " another port or an address that this machine has.",
        cause instanceof IOException io ? io : new IOException(cause));
  }

  private static String reason(Throwable cause) {
    return cause.getMessage() == null ? cause.getClass().getSimpleName() : cause.getMessage();
  }

  private final class Reader extends SimpleChannelInboundHandler<DatagramPacket> {
    @Override
    protected void channelRead0(ChannelHandlerContext context, DatagramPacket packet) {
      if (!closed.get()) {
        incoming.add(packet.sender(), packet.content(), System.nanoTime());
      }
    }

    /** A missing route or an ICMP refusal may pass, and only the driver's timeout can tell. */
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      unsent.incrementAndGet();
      LOG.debug("UDP socket {} lost a datagram.", localAddress, cause);
    }
  }
}
