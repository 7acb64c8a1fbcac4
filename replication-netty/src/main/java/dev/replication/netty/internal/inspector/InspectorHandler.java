package dev.replication.netty.internal.inspector;

import static io.netty.handler.codec.http.HttpResponseStatus.BAD_REQUEST;
import static io.netty.handler.codec.http.HttpResponseStatus.FORBIDDEN;
import static io.netty.handler.codec.http.HttpResponseStatus.METHOD_NOT_ALLOWED;
import static io.netty.handler.codec.http.HttpResponseStatus.NOT_FOUND;

import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers the one request of one browser connection. */
final class InspectorHandler extends SimpleChannelInboundHandler<HttpObject> {
  private static final Logger LOG = LoggerFactory.getLogger(InspectorServer.class);

  private final String ownName;
  private final InspectorFiles files;
  private final GameReaders readers;
  private boolean asked;

  InspectorHandler(String ownName, InspectorFiles files, GameReaders readers) {
    this.ownName = ownName;
    this.files = files;
    this.readers = readers;
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The listener closes, whatever the outcome.
  protected void channelRead0(ChannelHandlerContext context, HttpObject message) {
    if (asked || !(message instanceof HttpRequest request)) {
      return;
    }
    asked = true;
    Consumer<Reply> answer =
        reply -> context.writeAndFlush(reply.toResponse()).addListener(ChannelFutureListener.CLOSE);
    InetAddress local = ((InetSocketAddress) context.channel().localAddress()).getAddress();
    List<String> hosts = request.headers().getAll("Host");
    if (request.decoderResult().isFailure()) {
      answer.accept(Reply.error(BAD_REQUEST, "The request is malformed or too long."));
    } else if (hosts.size() != 1 || !isOwnHost(hosts.get(0), local)) {
      answer.accept(
          Reply.error(
              FORBIDDEN, "The Host header is foreign. Open the address that NetInspector logged."));
    } else if (!request.method().equals(HttpMethod.GET)) {
      answer.accept(Reply.error(METHOD_NOT_ALLOWED, "The inspector is read-only. Use GET."));
    } else {
      try {
        route(request, answer);
      } catch (IllegalArgumentException e) {
        answer.accept(
            Reply.error(BAD_REQUEST, "The query is malformed: client and actor must be guids."));
      }
    }
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to do if closing fails.
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    LOG.debug("A browser's connection failed.", cause);
    context.close();
  }

  private void route(HttpRequest request, Consumer<Reply> answer) {
    QueryStringDecoder target = new QueryStringDecoder(request.uri());
    Reply file = files.find(target.path());
    if (file != null) {
      answer.accept(file);
    } else if (!target.path().matches("/snapshot|/matches")) {
      answer.accept(Reply.error(NOT_FOUND, "There is no such page. The inspector is at /."));
    } else if (request.headers().get("Sec-Fetch-Site", "").endsWith("-site")) {
      // Another site could not read the answer, but it could keep the game busy making it.
      answer.accept(Reply.error(FORBIDDEN, "Only the inspector's own page may ask for this."));
    } else if (target.path().equals("/matches")) {
      answer.accept(readers.names());
    } else {
      GameReader reader =
          readers.find(target.parameters().getOrDefault("match", List.of("")).get(0));
      if (reader == null) {
        answer.accept(Reply.error(NOT_FOUND, "That match is not running. Choose another."));
      } else {
        reader.read(guid(target, "client"), guid(target, "actor"), answer);
      }
    }
  }

  /** A hostile site can point its own name at this address, so only our names will do. */
  private boolean isOwnHost(String header, InetAddress local) {
    String host = header.replaceFirst(":[0-9]{1,5}$", "");
    InetAddress literal = NetUtil.createInetAddressFromIpAddressString(host);
    return literal != null
        ? literal.isLoopbackAddress() || literal.equals(local)
        : host.equalsIgnoreCase("localhost") || host.equalsIgnoreCase(ownName);
  }

  private static long guid(QueryStringDecoder target, String name) {
    return Long.parseLong(target.parameters().getOrDefault(name, List.of("0")).get(0));
  }
}
