package dev.replication.examples.bench;

import dev.replication.Transport;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolConfig;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolHandler;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolHandler.ClientHandshakeStateEvent;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;

/** Lets a Java client stand in for a browser, since hundreds of those do not fit on one machine. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write is a lost datagram.
final class WebSocketLink extends SimpleChannelInboundHandler<BinaryWebSocketFrame>
    implements Transport {
  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Arrival(byte[] data, long nanos) {}

  private final Queue<Arrival> arrived = new ArrayBlockingQueue<>(1_024);
  private final InetSocketAddress server;
  private final Channel channel;
  private volatile boolean isOpen;

  WebSocketLink(EventLoopGroup loop, int port) {
    server = new InetSocketAddress("127.0.0.1", port);
    WebSocketClientProtocolConfig socket =
        WebSocketClientProtocolConfig.newBuilder()
            .webSocketUri("ws://127.0.0.1:" + port + "/replication/socket")
            .build();
    var pipeline =
        new ChannelInitializer<>() {
          @Override
          protected void initChannel(Channel fresh) {
            fresh
                .pipeline()
                .addLast(
                    new HttpClientCodec(),
                    new HttpObjectAggregator(1 << 10),
                    new WebSocketClientProtocolHandler(socket),
                    WebSocketLink.this);
          }
        };
    channel =
        new Bootstrap()
            .group(loop)
            .channel(NioSocketChannel.class)
            .handler(pipeline)
            .connect(server)
            .channel();
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event == ClientHandshakeStateEvent.HANDSHAKE_COMPLETE) {
      isOpen = true;
    }
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, BinaryWebSocketFrame frame) {
    arrived.offer(new Arrival(ByteBufUtil.getBytes(frame.content()), nowNanos()));
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    context.close();
  }

  @Override
  public long nowNanos() {
    return System.nanoTime();
  }

  @Override
  public Optional<SocketAddress> serverAddress() {
    return Optional.of(server);
  }

  @Override
  public void receive(Receiver receiver) {
    for (Arrival next = arrived.poll(); next != null; next = arrived.poll()) {
      receiver.datagram(server, next.data, 0, next.data.length, next.nanos);
    }
  }

  @Override
  public void send(SocketAddress to, byte[] data, int offset, int length) {
    if (isOpen) {
      channel.write(
          new BinaryWebSocketFrame(
              channel.alloc().buffer(length).writeBytes(data, offset, length)));
    }
  }

  @Override
  public void flush() {
    channel.flush();
  }

  @Override
  public void close() {
    channel.close();
  }
}
