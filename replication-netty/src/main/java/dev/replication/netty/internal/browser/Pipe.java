package dev.replication.netty.internal.browser;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import java.net.InetSocketAddress;

/** One browser's WebSocket or WebTransport session. */
abstract class Pipe {
  final Channel channel;

  /** What the driver knows it by. */
  InetSocketAddress address;

  int messagesThisSecond;
  int secondsSinceRead;
  int secondsSinceWrite;

  Pipe(Channel channel, InetSocketAddress address) {
    this.channel = channel;
    this.address = address;
  }

  /** Returns a datagram in the form that the channel takes. */
  abstract Object wrap(byte[] data, int offset, int length);

  final ByteBuf newBuffer(int length) {
    return channel.alloc().directBuffer(length);
  }
}
