package dev.replication.netty.internal.browser;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http3.DefaultHttp3HeadersFrame;
import io.netty.handler.codec.http3.DefaultHttp3SettingsFrame;
import io.netty.handler.codec.http3.Http3DataFrame;
import io.netty.handler.codec.http3.Http3Headers;
import io.netty.handler.codec.http3.Http3HeadersFrame;
import io.netty.handler.codec.http3.Http3RequestStreamInboundHandler;
import io.netty.handler.codec.http3.Http3ServerConnectionHandler;
import io.netty.handler.codec.http3.Http3Settings;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicStreamChannel;
import java.net.InetSocketAddress;
import java.util.List;

/**
 * A QUIC connection with one WebTransport session, which Netty lacks: an extended CONNECT on the
 * first stream, and then datagrams that start with a quarter of that stream's id, so with 0.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A connection that fails is closed by its handler.
final class WebTransportPipe extends Pipe {
  /** Browsers follow different drafts, and each looks for its own of these settings. */
  private static final List<Long> ENABLE_WEBTRANSPORT =
      List.of(0x2b603742L, 0xc671706aL, 0x14e9cd29L);

  private static final int SESSION = 0;

  private final BrowserServer server;
  private boolean isOpen;

  WebTransportPipe(BrowserServer server, QuicChannel channel, InetSocketAddress address) {
    super(channel, address);
    this.server = server;
  }

  void listen() {
    Http3Settings settings =
        new Http3Settings((id, value) -> true)
            .enableConnectProtocol(true)
            .enableH3Datagram(true)
            .maxFieldSectionSize(HttpRoutes.MAX_HEADER_BYTES);
    ENABLE_WEBTRANSPORT.forEach(id -> settings.put(id, 1L));
    var streams =
        new ChannelInitializer<QuicStreamChannel>() {
          @Override
          protected void initChannel(QuicStreamChannel stream) {
            stream.pipeline().addLast(new Request());
          }
        };
    channel
        .pipeline()
        .addLast(
            new Http3ServerConnectionHandler(
                streams, null, null, new DefaultHttp3SettingsFrame(settings), true),
            new Datagrams());
  }

  @Override
  Object wrap(byte[] data, int offset, int length) {
    return newBuffer(1 + length).writeByte(SESSION).writeBytes(data, offset, length);
  }

  private boolean accepts(Http3Headers request) {
    return "CONNECT".equals(String.valueOf(request.method()))
        && "webtransport".equals(String.valueOf(request.protocol()))
        && HttpRoutes.SOCKET.equals(String.valueOf(request.path()))
        && server.refusalOfOrigin(request.get("origin")) == null
        && server.pipes.refusalOf(address) == null;
  }

  private final class Request extends Http3RequestStreamInboundHandler {
    @Override
    protected void channelRead(ChannelHandlerContext context, Http3HeadersFrame frame) {
      if (isOpen || ((QuicStreamChannel) context.channel()).streamId() != SESSION) {
        channel.close();
        return;
      }
      isOpen = accepts(frame.headers());
      Http3HeadersFrame answer = new DefaultHttp3HeadersFrame();
      answer.headers().status(isOpen ? "200" : "403");
      context.writeAndFlush(answer);
      if (isOpen) {
        server.pipes.add(WebTransportPipe.this);
      } else {
        channel.close();
      }
    }

    @Override
    protected void channelRead(ChannelHandlerContext context, Http3DataFrame capsules) {
      capsules.release();
    }

    @Override
    protected void channelInputClosed(ChannelHandlerContext context) {
      channel.close();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      channel.close();
    }
  }

  private final class Datagrams extends SimpleChannelInboundHandler<ByteBuf> {
    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf datagram) {
      if (isOpen
          && server.pipes.mayRead(WebTransportPipe.this)
          && datagram.isReadable()
          && datagram.readByte() == SESSION) {
        server.pipes.arrived(WebTransportPipe.this, datagram);
      }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      context.close();
    }
  }
}
