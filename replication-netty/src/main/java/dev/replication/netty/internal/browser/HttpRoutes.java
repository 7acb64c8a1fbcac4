package dev.replication.netty.internal.browser;

import static io.netty.handler.codec.http.HttpResponseStatus.BAD_REQUEST;
import static io.netty.handler.codec.http.HttpResponseStatus.FORBIDDEN;
import static io.netty.handler.codec.http.HttpResponseStatus.METHOD_NOT_ALLOWED;
import static io.netty.handler.codec.http.HttpResponseStatus.NOT_FOUND;
import static io.netty.handler.codec.http.HttpResponseStatus.OK;
import static io.netty.handler.codec.http.HttpResponseStatus.SERVICE_UNAVAILABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketHandshakeException;
import io.netty.handler.ssl.SslHandler;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** Answers the one request of a TCP connection: for a file, for the offer, or for a WebSocket. */
@SuppressWarnings("FutureReturnValueIgnored") // The connection ends either way.
final class HttpRoutes extends SimpleChannelInboundHandler<FullHttpRequest> {
  static final String SOCKET = "/replication/socket";
  static final int MAX_LINE_BYTES = 2 << 10;
  static final int MAX_HEADER_BYTES = 16 << 10;

  private static final String OFFER = "/replication/offer";
  private static final String NO_UPGRADE =
      "This is no request for a WebSocket. A proxy in front of the server must pass on the Upgrade header.";

  private final BrowserServer server;
  private boolean hasAnswered;

  HttpRoutes(BrowserServer server) {
    this.server = server;
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
    if (hasAnswered) {
      return;
    }
    hasAnswered = true;
    FullHttpResponse response = answer(context, request);
    if (response != null) {
      response
          .headers()
          .setInt("Content-Length", response.content().readableBytes())
          .set("Connection", "close")
          .set("X-Content-Type-Options", "nosniff");
      // Any page may load the client and read why it is refused. The game's own files are private.
      if (request.uri().startsWith("/replication/")) {
        response.headers().set("Access-Control-Allow-Origin", "*");
      }
      context.writeAndFlush(response).addListener(ChannelFutureListener.CLOSE);
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    context.close();
  }

  private @Nullable FullHttpResponse answer(
      ChannelHandlerContext context, FullHttpRequest request) {
    if (request.decoderResult().isFailure()) {
      return text(
          BAD_REQUEST,
          "The request is no HTTP, or has over %d bytes in its first line or %d in its headers."
              .formatted(MAX_LINE_BYTES, MAX_HEADER_BYTES));
    }
    if (server.settings.tls() != null && context.pipeline().get(SslHandler.class) == null) {
      return text(BAD_REQUEST, "This port speaks TLS. Use https in the address.");
    }
    String path = new QueryStringDecoder(request.uri()).rawPath();
    if (path.equals(OFFER) || path.equals(SOCKET)) {
      return answerPlayer(context, request, path.equals(OFFER));
    }
    Page page = server.pageAt(path);
    if (page == null) {
      return text(NOT_FOUND, "There is no such file. The client is at /replication/client.js.");
    }
    return request.method().equals(HttpMethod.GET) || request.method().equals(HttpMethod.HEAD)
        ? page.answer(request.headers())
        : text(METHOD_NOT_ALLOWED, "Use GET.");
  }

  private @Nullable FullHttpResponse answerPlayer(
      ChannelHandlerContext context, FullHttpRequest request, boolean wantsOffer) {
    InetSocketAddress from =
        server
            .settings
            .proxies()
            .behind(
                (InetSocketAddress) context.channel().remoteAddress(),
                request.headers().getAll("X-Forwarded-For"));
    if (from == null) {
      return text(
          BAD_REQUEST,
          "The proxy must append the player's IP address, with no port, to X-Forwarded-For.");
    }
    String foreign = server.refusalOfOrigin(request.headers().get("Origin"));
    if (foreign != null) {
      return text(FORBIDDEN, foreign);
    }
    String full = server.pipes.refusalOf(from);
    if (full != null) {
      return text(SERVICE_UNAVAILABLE, full);
    }
    if (wantsOffer) {
      return reply(OK, "application/json", server.offer());
    }
    try {
      new WebSocketPipe(server.pipes, context.channel(), from).open(request);
    } catch (WebSocketHandshakeException e) {
      return text(BAD_REQUEST, NO_UPGRADE);
    }
    context.pipeline().remove(this);
    return null;
  }

  private static FullHttpResponse text(HttpResponseStatus status, String text) {
    return reply(status, "text/plain; charset=utf-8", text);
  }

  private static FullHttpResponse reply(HttpResponseStatus status, String type, String text) {
    FullHttpResponse response =
        new DefaultFullHttpResponse(
            HttpVersion.HTTP_1_1, status, Unpooled.wrappedBuffer(text.getBytes(UTF_8)));
    response.headers().set("Content-Type", type).set("Cache-Control", "no-store");
    return response;
  }
}
