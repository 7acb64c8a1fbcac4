package dev.replication.netty;

import dev.replication.NetServer;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ServerChannel;
import io.netty.channel.socket.SocketProtocolFamily;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.timeout.ReadTimeoutHandler;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.channels.spi.SelectorProvider;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A read-only web page that shows a running server: a map of its actors and viewers, what each
 * client holds and why, bandwidth, frame time and the costliest fields.
 *
 * <pre>{@code
 * NetInspector inspector = NetInspector.start(server, 7778);   // http://127.0.0.1:7778/
 * }</pre>
 *
 * <p>It reads the game through {@link NetServer#execute}, and only while the page is open. It has
 * one daemon thread, which {@link #close()} ends; closing the server does not.
 */
public final class NetInspector implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(NetInspector.class);
  private static final int IDLE_SECONDS = 30;

  private final IoThread thread;
  private final GameReader reader;
  private final URI uri;

  private NetInspector(IoThread thread, GameReader reader, URI uri) {
    this.thread = thread;
    this.reader = reader;
    this.uri = uri;
  }

  /**
   * Serves the page to this machine only.
   *
   * @param port a TCP port, or 0 for any free one
   * @throws UncheckedIOException if the port cannot be bound
   */
  public static NetInspector start(NetServer server, int port) {
    if (port < 0 || port > 65_535) {
      throw new IllegalArgumentException(
          "The inspector's port must be from 0 to 65535, but is " + port + ".");
    }
    return start(server, new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
  }

  /**
   * Serves the page at an address. <b>There is no password and no encryption</b>, and the page
   * shows every replicated field and every player's address, so prefer loopback and an SSH tunnel.
   * Browsers must name the server by its IP address, as {@code localhost}, or by the host name in
   * {@code address}.
   *
   * @throws UncheckedIOException if the address cannot be bound
   */
  public static NetInspector start(NetServer server, InetSocketAddress address) {
    Objects.requireNonNull(server, "server");
    if (address.isUnresolved()) {
      throw new IllegalArgumentException(
          "The inspector's host, " + address.getHostString() + ", is unknown. Check its spelling.");
    }
    InspectorFiles files = new InspectorFiles();
    IoThread thread = IoThread.of(null);
    GameReader reader = new GameReader(server, thread.loop());
    ChannelFuture bound =
        new ServerBootstrap()
            .group(thread.loop())
            .channelFactory(socketsFor(address))
            .childHandler(
                new ChannelInitializer<>() {
                  @Override
                  protected void initChannel(Channel channel) {
                    channel
                        .pipeline()
                        .addLast(
                            new ReadTimeoutHandler(IDLE_SECONDS),
                            new HttpServerCodec(),
                            new InspectorHandler(address.getHostString(), files, reader));
                  }
                })
            .bind(address)
            .awaitUninterruptibly();
    if (!bound.isSuccess()) {
      thread.release();
      throw new UncheckedIOException(
          "The inspector cannot listen on "
              + address
              + ": "
              + bound.cause().getMessage()
              + ". Choose another port, or 0 for any free one.",
          new IOException(bound.cause()));
    }
    URI uri = uriOf((InetSocketAddress) bound.channel().localAddress());
    LOG.info("The inspector is at {}", uri);
    return new NetInspector(thread, reader, uri);
  }

  /** {@return the address to open in a browser} */
  public URI uri() {
    return uri;
  }

  /** Frees the port and the thread. Safe from any thread, and more than once. */
  @Override
  public void close() {
    thread.release();
    reader.stopWatching();
  }

  private static ChannelFactory<ServerChannel> socketsFor(InetSocketAddress address) {
    SocketProtocolFamily family =
        address.getAddress() instanceof Inet4Address
            ? SocketProtocolFamily.INET
            : SocketProtocolFamily.INET6;
    return () -> new NioServerSocketChannel(SelectorProvider.provider(), family);
  }

  private static URI uriOf(InetSocketAddress bound) {
    InetAddress address = bound.getAddress();
    String literal = address.getHostAddress().replaceFirst("%.*", "");
    String host =
        address.isAnyLocalAddress()
            ? "localhost"
            : address instanceof Inet4Address ? literal : "[" + literal + "]";
    return URI.create("http://" + host + ":" + bound.getPort() + "/");
  }
}
