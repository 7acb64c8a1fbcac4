package dev.replication.netty;

import dev.replication.Destination;
import dev.replication.Transport;
import io.netty.channel.ChannelFactory;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.nio.NioDatagramChannel;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A UDP socket, over IPv4 or IPv6. An I/O thread reads and writes it, so a tick never waits for the
 * network. Unless the {@linkplain #builder() builder} is given an event loop group, that is one
 * daemon thread, which ends when the transport closes.
 *
 * <pre>{@code
 * NetServer server = NetDriver.server(types).listen(UdpTransport.bind(7777));
 * NetClient client = NetDriver.client(types).connect(UdpTransport.connect("localhost", 7777));
 * }</pre>
 *
 * <p>A datagram that cannot be sent is lost like any other; it does not close the transport. One
 * longer than 2,048 bytes, which no driver sends, arrives cut to that length. A socket that an
 * error has closed is opened again, and if that fails the driver's error handler hears of it.
 */
public final class UdpTransport implements Transport {
  private final UdpSockets sockets;
  private final InetSocketAddress boundAddress;
  private final @Nullable Dialer dialer;

  private UdpTransport(
      UdpSockets sockets, InetSocketAddress boundAddress, @Nullable Dialer dialer) {
    this.sockets = sockets;
    this.boundAddress = boundAddress;
    this.dialer = dialer;
  }

  /**
   * Opens a server's socket on every IPv4 and IPv6 address that this machine has. Each client is
   * answered from the address that it dialled.
   *
   * @param port the port, or 0 for a free one, which {@link #localAddress()} then tells
   * @throws UncheckedIOException if the port is in use or not allowed
   */
  public static UdpTransport bind(int port) {
    return builder().bind(port);
  }

  /**
   * Opens a server's socket on one address.
   *
   * @throws UncheckedIOException if the address is in use or does not belong to this machine
   */
  public static UdpTransport bind(InetSocketAddress address) {
    return builder().bind(address);
  }

  /**
   * Opens a client's socket. Blocks while the name is looked up, and sends nothing: a server that
   * is not there shows later, as a timeout. If the name has several addresses, IPv4 goes first, one
   * more is tried every 250 ms, and the first to answer is the server.
   *
   * @param host a name, or an IPv4 or IPv6 address
   * @throws UncheckedIOException if the host is unknown
   */
  public static UdpTransport connect(String host, int port) {
    return builder().connect(host, port);
  }

  /** Does as {@link #connect(String, int)}, to where a ticket leads. */
  public static UdpTransport connect(Destination server) {
    return builder().connect(server);
  }

  /** Returns a builder, to share the game's own event loops or to size the buffers. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns the address that the socket is bound to. */
  public InetSocketAddress localAddress() {
    return dialer == null ? boundAddress : dialer.server().socket.address;
  }

  /**
   * Returns how many datagrams were dropped here, in either direction, because a queue was full or
   * the operating system refused to send them. Any thread may call this.
   */
  public long droppedDatagrams() {
    return sockets.droppedDatagrams();
  }

  @Override
  public long nowNanos() {
    return System.nanoTime();
  }

  @Override
  public Optional<SocketAddress> serverAddress() {
    return Optional.ofNullable(dialer).map(Dialer::server);
  }

  @Override
  public void receive(Receiver receiver) {
    if (dialer == null) {
      sockets.receive(receiver);
    } else {
      dialer.receive(receiver);
    }
  }

  @Override
  public void send(SocketAddress to, byte[] data, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, data.length);
    if (!(to instanceof InetSocketAddress address) || address.isUnresolved()) {
      throw new IllegalArgumentException(
          "UdpTransport sends only to a resolved InetSocketAddress, but got " + to + ".");
    }
    if (dialer != null && dialer.isServer(address)) {
      dialer.send(data, offset, length);
    } else {
      sockets.send(address, data, offset, length);
    }
  }

  @Override
  public void flush() {
    sockets.flush();
  }

  /**
   * Sends what is still queued, then frees the port, the buffers and the transport's own thread,
   * and waits until that is done. A shared event loop group keeps running.
   */
  @Override
  public void close() {
    sockets.close();
  }

  @Override
  public String toString() {
    return "UdpTransport["
        + localAddress()
        + serverAddress().map(to -> " to " + to).orElse("")
        + "]";
  }

  /** Settings for a {@link UdpTransport}. One builder may open any number of them. */
  public static final class Builder {
    private static final int SERVER_BUFFER_BYTES = 4 << 20;
    private static final int CLIENT_BUFFER_BYTES = 1 << 20;

    private @Nullable EventLoopGroup group;
    private ChannelFactory<? extends DatagramChannel> channels = NioDatagramChannel::new;
    private @Nullable Integer socketBufferBytes;
    private int maxQueuedDatagrams = 16_384;
    private Supplier<List<InetAddress>> machineAddresses = Interfaces::ofThisMachine;

    private Builder() {}

    /** Runs the socket on a NIO group of the game's, which the transport never shuts down. */
    public Builder eventLoopGroup(EventLoopGroup group) {
      return eventLoopGroup(group, NioDatagramChannel::new);
    }

    /**
     * Runs the socket on a group of any kind, which the transport never shuts down.
     *
     * @param channels makes channels that suit the group, such as {@code EpollDatagramChannel::new}
     */
    public Builder eventLoopGroup(
        EventLoopGroup group, ChannelFactory<? extends DatagramChannel> channels) {
      this.group = Objects.requireNonNull(group, "group");
      this.channels = Objects.requireNonNull(channels, "channels");
      return this;
    }

    /**
     * Sets the size of the kernel's send and receive buffers. Default 4 MiB on a server and 1 MiB
     * on a client. The kernel may grant less, which is logged.
     */
    public Builder socketBufferBytes(int bytes) {
      socketBufferBytes = checkPositive("socketBufferBytes", bytes);
      return this;
    }

    /**
     * Sets how many datagrams may wait between the I/O thread and the game's, in each direction.
     * Beyond that the oldest are dropped. Default 16,384.
     */
    public Builder maxQueuedDatagrams(int count) {
      maxQueuedDatagrams = checkPositive("maxQueuedDatagrams", count);
      return this;
    }

    /** Does as {@link UdpTransport#bind(int)}, with these settings. */
    public UdpTransport bind(int port) {
      return bind(new InetSocketAddress(checkPort(port, 0)));
    }

    /** Does as {@link UdpTransport#bind(InetSocketAddress)}, with these settings. */
    public UdpTransport bind(InetSocketAddress address) {
      if (Objects.requireNonNull(address, "address").isUnresolved()) {
        throw new IllegalArgumentException(
            "Cannot bind to "
                + address.getHostString()
                + ": the name is not resolved. Use an address of this machine, or bind(port).");
      }
      UdpSockets sockets = newSockets(true);
      return sockets.start(
          () -> {
            InetSocketAddress bound = sockets.bind(address).address;
            if (address.getAddress().isAnyLocalAddress()) {
              sockets.follow(new Interfaces(sockets, bound.getPort(), machineAddresses));
            }
            return new UdpTransport(sockets, bound, null);
          });
    }

    /** Does as {@link UdpTransport#connect(String, int)}, with these settings. */
    public UdpTransport connect(String host, int port) {
      return connect(Dialer.resolve(Objects.requireNonNull(host, "host")), checkPort(port, 1));
    }

    /** Does as {@link UdpTransport#connect(Destination)}, with these settings. */
    public UdpTransport connect(Destination server) {
      return connect(server.host(), server.port());
    }

    UdpTransport connect(List<InetAddress> addresses, int port) {
      UdpSockets sockets = newSockets(false);
      Dialer dialer = sockets.start(() -> new Dialer(sockets, addresses, port));
      return new UdpTransport(sockets, dialer.server().socket.address, dialer);
    }

    Builder machineAddresses(Supplier<List<InetAddress>> addresses) {
      machineAddresses = addresses;
      return this;
    }

    private UdpSockets newSockets(boolean isServer) {
      int usualBytes = isServer ? SERVER_BUFFER_BYTES : CLIENT_BUFFER_BYTES;
      SocketBuffers buffers =
          new SocketBuffers(Objects.requireNonNullElse(socketBufferBytes, usualBytes), isServer);
      ChannelFactory<? extends DatagramChannel> factory = channels;
      return new UdpSockets(
          () -> buffers.enlarge(factory.newChannel()), IoThread.of(group), maxQueuedDatagrams);
    }

    private static int checkPort(int port, int lowest) {
      if (port < lowest || port > 65_535) {
        throw new IllegalArgumentException(
            "port must be between " + lowest + " and 65535, but is " + port + ".");
      }
      return port;
    }

    private static int checkPositive(String name, int value) {
      if (value < 1) {
        throw new IllegalArgumentException(name + " must be at least 1, but is " + value + ".");
      }
      return value;
    }
  }
}
