package dev.replication.netty.internal.browser;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.handler.codec.http3.Http3;
import io.netty.handler.codec.quic.Quic;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** The QUIC socket. Its classes load only if the optional dependency is there. */
final class WebTransportServer {
  private static final int MAX_UDP_BYTES = 1_232;

  /** QUIC queues while its own congestion control holds back, and what waits there gets stale. */
  private static final int QUEUED_DATAGRAMS = 64;

  /** Streams carry only the one request and HTTP/3's settings. */
  private static final int STREAM_BYTES = 16 << 10;

  private final BrowserServer server;
  private final Channel socket;
  private ShortCertificate certificate = ShortCertificate.issue(Instant.now());
  private QuicSslContext context = contextOf(certificate);

  WebTransportServer(BrowserServer server, InetSocketAddress address, EventLoop loop) {
    this.server = server;
    var codec =
        Http3.newQuicServerCodecBuilder()
            .sslEngineProvider(channel -> context.newEngine(channel.alloc()))
            .tokenHandler(new RetryTokens())
            .datagram(4 * QUEUED_DATAGRAMS, QUEUED_DATAGRAMS)
            .localConnectionIdLength(8)
            .maxSendUdpPayloadSize(MAX_UDP_BYTES)
            .maxIdleTimeout(30, TimeUnit.SECONDS)
            .initialMaxData(4 * STREAM_BYTES)
            .initialMaxStreamDataBidirectionalRemote(STREAM_BYTES)
            .initialMaxStreamDataUnidirectional(STREAM_BYTES)
            .initialMaxStreamsBidirectional(1)
            .handler(
                new ChannelInitializer<QuicChannel>() {
                  @Override
                  protected void initChannel(QuicChannel channel) {
                    var from =
                        (InetSocketAddress) Objects.requireNonNull(channel.remoteSocketAddress());
                    server.pipes.admit(channel, from, false);
                    new WebTransportPipe(server, channel, from).listen();
                  }
                });
    socket =
        BrowserServer.await(
            new Bootstrap()
                .group(loop)
                .channel(NioDatagramChannel.class)
                .handler(codec.build())
                .bind(address),
            "Cannot open WebTransport's UDP socket on " + address,
            "It cannot share a port with a UdpTransport. Call webTransportPort with another, or withoutWebTransport().");
  }

  static boolean canRun() {
    if (!Quic.isAvailable()) {
      LoggerFactory.getLogger(WebTransportServer.class)
          .warn(
              "Browsers get only WebSocket, as Netty's QUIC does not load here: {}",
              String.valueOf(Quic.unavailabilityCause()));
    }
    return Quic.isAvailable();
  }

  InetSocketAddress localAddress() {
    return (InetSocketAddress) socket.localAddress();
  }

  /** Returns, as JSON, where to connect and which certificate to expect. */
  String offer() {
    Instant now = Instant.now();
    if (now.isAfter(certificate.renewAt())) {
      certificate = ShortCertificate.issue(now);
      context = contextOf(certificate);
    }
    String host = server.settings.webTransportHost();
    return "{%s\"port\":%s,\"certificateHash\":\"%s\"}"
        .formatted(
            host == null ? "" : "\"host\":\"" + host + "\",",
            localAddress().getPort(),
            certificate.hash());
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The transport waits for the loop after a close.
  void close() {
    socket.close();
  }

  private static QuicSslContext contextOf(ShortCertificate issued) {
    return QuicSslContextBuilder.forServer(issued.key(), null, issued.certificate())
        .applicationProtocols(Http3.supportedApplicationProtocols())
        .build();
  }
}
