package dev.replication.netty.internal.browser;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.ssl.OptionalSslHandler;
import io.netty.util.concurrent.Future;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The listening sockets: TCP, and UDP for WebTransport. */
@SuppressWarnings("FutureReturnValueIgnored") // The transport waits for the loop after a close.
public final class BrowserServer {
  private static final Logger LOG = LoggerFactory.getLogger(BrowserServer.class);

  /** What the kernel and Netty hold for a slow browser is that much stale state. */
  private static final int SEND_BUFFER_BYTES = 32 << 10;

  private static final WriteBufferWaterMark UNSENT_BYTES =
      new WriteBufferWaterMark(4 << 10, 8 << 10);

  final BrowserSettings settings;
  final Pipes pipes;

  private final Page client = ClientScript.page();
  private final Channel listener;
  private final @Nullable WebTransportServer webTransport;
  private final Future<?> timer;
  private boolean hasLoggedAnOrigin;

  /**
   * Starts listening, or throws UncheckedIOException. It waits for the loop, so call it off that.
   */
  public BrowserServer(
      InetSocketAddress address, BrowserSettings settings, Pipes pipes, EventLoop loop) {
    this.settings = settings;
    this.pipes = pipes;
    listener =
        await(
            new ServerBootstrap()
                .group(loop)
                .channel(NioServerSocketChannel.class)
                .option(ChannelOption.AUTO_READ, false)
                .childOption(ChannelOption.SO_SNDBUF, SEND_BUFFER_BYTES)
                .childOption(ChannelOption.WRITE_BUFFER_WATER_MARK, UNSENT_BYTES)
                .childHandler(new Acceptor())
                .bind(address),
            "Cannot listen for browsers on " + address,
            "Choose another port, or 0 for any free one.");
    try {
      int port = Objects.requireNonNullElse(settings.webTransportPort(), address.getPort());
      webTransport =
          settings.offersWebTransport() && hasWebTransport()
              ? new WebTransportServer(
                  this, new InetSocketAddress(address.getAddress(), port), loop)
              : null;
    } catch (RuntimeException e) {
      listener.close().awaitUninterruptibly();
      throw e;
    }
    timer = loop.scheduleWithFixedDelay(pipes::everySecond, 1, 1, TimeUnit.SECONDS);
    loop.execute(() -> listener.config().setAutoRead(true));
  }

  /** Returns the address of the TCP socket. */
  public InetSocketAddress localAddress() {
    return (InetSocketAddress) listener.localAddress();
  }

  /** Returns the address of WebTransport's UDP socket, or null. */
  public @Nullable InetSocketAddress webTransportAddress() {
    return webTransport == null ? null : webTransport.localAddress();
  }

  /** Closes every socket. */
  public void close() {
    timer.cancel(false);
    listener.close();
    pipes.close();
    if (webTransport != null) {
      webTransport.close();
    }
  }

  @Nullable Page pageAt(String path) {
    return path.equals("/replication/client.js") ? client : settings.pages().get(path);
  }

  String offer() {
    return webTransport == null ? "{}" : "{\"webTransport\":" + webTransport.offer() + "}";
  }

  @Nullable String refusalOfOrigin(@Nullable CharSequence origin) {
    String refusal = settings.origins().refusalOf(origin);
    if (refusal != null && !hasLoggedAnOrigin) {
      hasLoggedAnOrigin = true;
      LOG.warn("{} Further refusals are not logged.", refusal);
    }
    return refusal;
  }

  static Channel await(ChannelFuture bound, String problem, String fix) {
    if (!bound.awaitUninterruptibly().isSuccess()) {
      throw new UncheckedIOException(
          problem + ": " + bound.cause().getMessage() + ". " + fix, new IOException(bound.cause()));
    }
    return bound.channel();
  }

  private static boolean hasWebTransport() {
    try {
      Class.forName(
          "io.netty.handler.codec.http3.Http3", false, BrowserServer.class.getClassLoader());
    } catch (ClassNotFoundException absent) {
      return false;
    }
    return WebTransportServer.canRun();
  }

  private final class Acceptor extends ChannelInitializer<SocketChannel> {
    @Override
    protected void initChannel(SocketChannel channel) {
      InetSocketAddress from = channel.remoteAddress();
      pipes.admit(channel, from, settings.proxies().includes(from));
      TlsFiles tls = settings.tls();
      if (tls != null) {
        channel.pipeline().addLast(new OptionalSslHandler(tls.context()));
      }
      HttpDecoderConfig limits =
          new HttpDecoderConfig()
              .setMaxInitialLineLength(HttpRoutes.MAX_LINE_BYTES)
              .setMaxHeaderSize(HttpRoutes.MAX_HEADER_BYTES);
      channel
          .pipeline()
          .addLast(
              new HttpServerCodec(limits),
              new HttpObjectAggregator(0, true),
              new HttpRoutes(BrowserServer.this));
    }
  }
}
