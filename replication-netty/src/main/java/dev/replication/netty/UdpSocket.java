package dev.replication.netty;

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
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One bound address. Netty closes a channel after some failed reads, such as one that finds no
 * memory, so this opens another in its place. Owned by the I/O thread.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Write errors reach the handler; close is awaited.
final class UdpSocket {
  private static final Logger LOG = LoggerFactory.getLogger(UdpTransport.class);
  private static final int LARGEST_READ_BYTES = 2_048;

  /**
   * Netty's default of 16 costs a trip through the selector for each handful of datagrams. A busy
   * server also writes thousands between two trips, and must read as many or lose its players'
   * input.
   */
  private static final int READS_PER_WAKE_UP = 4_096;

  /** Bounds what Netty holds while the kernel's send buffer is full. */
  private static final WriteBufferWaterMark UNSENT_BYTES =
      new WriteBufferWaterMark(512 << 10, 1 << 20);

  /** NIO frees the port only when its selector next runs. */
  private static final long FIRST_RETRY_MILLIS = 10;

  private static final long RETRY_MILLIS = 1_000;

  /** Kept here because a closed channel may forget it. */
  final InetSocketAddress address;

  private final UdpSockets owner;
  private DatagramChannel channel;
  private boolean closed;

  /** Binds an address, or throws. */
  UdpSocket(UdpSockets owner, InetSocketAddress wanted) {
    this.owner = owner;
    channel = open(owner, wanted);
    address = channel.localAddress();
    listen();
  }

  /** Returns whether this is one of a transport's present sockets. */
  boolean isOf(UdpSockets sockets) {
    return owner == sockets && !closed;
  }

  void write(InetSocketAddress to, byte[] data, int offset, int length) {
    if (!channel.isWritable()) {
      channel.flush();
    }
    if (!channel.isWritable()) {
      owner.countLost();
      return;
    }
    ByteBuf content = channel.alloc().directBuffer(length).writeBytes(data, offset, length);
    channel.write(new DatagramPacket(content, to), channel.voidPromise());
  }

  void flush() {
    channel.flush();
  }

  void close() {
    closed = true;
    channel.close();
  }

  private static DatagramChannel open(UdpSockets owner, InetSocketAddress address) {
    DatagramChannel channel = owner.newChannel();
    channel
        .config()
        .setWriteBufferWaterMark(UNSENT_BYTES)
        .setRecvByteBufAllocator(
            new FixedRecvByteBufAllocator(LARGEST_READ_BYTES)
                .maxMessagesPerRead(READS_PER_WAKE_UP));
    ChannelFuture registered = owner.loop().register(channel);
    if (!registered.isSuccess()) {
      channel.unsafe().closeForcibly();
      throw UdpSockets.cannotRun(registered.cause());
    }
    // The port is shared only for this moment, so that another program still finds it in use.
    List<DatagramChannel> others =
        owner.all().stream()
            .filter(other -> other.address.getPort() == address.getPort() && other.channel.isOpen())
            .map(other -> other.channel)
            .toList();
    others.forEach(other -> other.config().setReuseAddress(true));
    channel.config().setReuseAddress(!others.isEmpty());
    ChannelFuture bound = channel.bind(address);
    others.forEach(other -> other.config().setReuseAddress(false));
    if (!bound.isSuccess()) {
      channel.close();
      throw cannotBind(address, bound.cause());
    }
    channel.config().setReuseAddress(false);
    return channel;
  }

  private void listen() {
    channel.pipeline().addLast(new Reader());
    channel.closeFuture().addListener(done -> reopenAfter(FIRST_RETRY_MILLIS));
  }

  private void reopenAfter(long millis) {
    if (closed) {
      return;
    }
    if (owner.loop().isShuttingDown()) {
      owner.fail(UdpSockets.groupWasShutDown());
    } else {
      owner.loop().schedule(() -> reopen(millis), millis, TimeUnit.MILLISECONDS);
    }
  }

  private void reopen(long waitedMillis) {
    if (closed) {
      return;
    }
    try {
      channel = open(owner, address);
      listen();
      LOG.warn("UDP socket {} was closed by an error, and has been opened again.", address);
    } catch (RuntimeException | OutOfMemoryError e) {
      if (waitedMillis == FIRST_RETRY_MILLIS) {
        owner.fail(
            new IllegalStateException(
                "UDP socket "
                    + address
                    + " was closed by an error and cannot be opened again. It is tried once a second. "
                    + reason(e),
                e));
      }
      reopenAfter(RETRY_MILLIS);
    }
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
      owner.arrived(new Peer(packet.sender(), UdpSocket.this), packet.content());
    }

    /** A missing route or an ICMP refusal may pass, and only the driver's timeout can tell. */
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      owner.countLost();
      LOG.debug("UDP socket {} lost a datagram.", address, cause);
    }
  }
}
