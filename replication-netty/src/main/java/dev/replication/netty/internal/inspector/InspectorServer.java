package dev.replication.netty.internal.inspector;

import dev.replication.NetServer;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoop;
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
import java.util.Map;
import java.util.function.Supplier;

/** The listening socket of an inspector. It lasts as long as its event loop. */
public final class InspectorServer {
  private static final int IDLE_SECONDS = 30;

  private final GameReaders readers;
  private final URI uri;

  /**
   * Starts listening.
   *
   * @throws UncheckedIOException if the address cannot be bound
   */
  public InspectorServer(
      Supplier<Map<String, NetServer>> servers, InetSocketAddress address, EventLoop loop) {
    InspectorFiles files = new InspectorFiles();
    readers = new GameReaders(servers, loop);
    ChannelFuture bound =
        new ServerBootstrap()
            .group(loop)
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
                            new InspectorHandler(address.getHostString(), files, readers));
                  }
                })
            .bind(address)
            .awaitUninterruptibly();
    if (!bound.isSuccess()) {
      throw new UncheckedIOException(
          "The inspector cannot listen on "
              + address
              + ": "
              + bound.cause().getMessage()
              + ". Choose another port, or 0 for any free one.",
          new IOException(bound.cause()));
    }
    uri = uriOf((InetSocketAddress) bound.channel().localAddress());
  }

  /** Returns the address to open in a browser. */
  public URI uri() {
    return uri;
  }

  /** Has the game stop counting costs for the page. Safe from any thread. */
  public void stopWatching() {
    readers.stopWatching();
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
