package dev.replication.netty.internal.browser;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;
import java.net.InetSocketAddress;

/** A WebSocket, on which one binary message is one datagram. */
@SuppressWarnings("FutureReturnValueIgnored") // A socket that fails is closed by its handler.
final class WebSocketPipe extends Pipe {
  private static final int MAX_MESSAGE_BYTES = 2_048;
  private static final WebSocketDecoderConfig FRAMES =
      WebSocketDecoderConfig.newBuilder().maxFramePayloadLength(MAX_MESSAGE_BYTES).build();

  private final Pipes pipes;

  WebSocketPipe(Pipes pipes, Channel channel, InetSocketAddress address) {
    super(channel, address);
    this.pipes = pipes;
  }

  /** Answers the request for an upgrade, or throws if it is none. */
  void open(FullHttpRequest request) {
    new WebSocketServerHandshaker13(request.uri(), null, FRAMES).handshake(channel, request);
    channel.pipeline().addLast(new WebSocketFrameAggregator(MAX_MESSAGE_BYTES), new Reader());
    pipes.add(this);
  }

  @Override
  Object wrap(byte[] data, int offset, int length) {
    return new BinaryWebSocketFrame(newBuffer(length).writeBytes(data, offset, length));
  }

  private final class Reader extends SimpleChannelInboundHandler<WebSocketFrame> {
    @Override
    protected void channelRead0(ChannelHandlerContext context, WebSocketFrame frame) {
      if (!pipes.mayRead(WebSocketPipe.this) || frame instanceof PongWebSocketFrame) {
        return;
      }
      if (frame instanceof BinaryWebSocketFrame) {
        pipes.arrived(WebSocketPipe.this, frame.content());
      } else if (!(frame instanceof PingWebSocketFrame)) {
        boolean isClose = frame instanceof CloseWebSocketFrame;
        context.writeAndFlush(
            new CloseWebSocketFrame(
                isClose
                    ? WebSocketCloseStatus.NORMAL_CLOSURE
                    : WebSocketCloseStatus.INVALID_MESSAGE_TYPE));
        context.close();
      } else if (channel.isWritable()) {
        context.writeAndFlush(new PongWebSocketFrame(frame.content().retain()));
      }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      context.close();
    }
  }
}
