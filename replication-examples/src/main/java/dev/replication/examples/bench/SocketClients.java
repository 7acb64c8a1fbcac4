package dev.replication.examples.bench;

import dev.replication.NetClient;
import dev.replication.netty.UdpTransport;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The second process of the run over real sockets: plays clients until the server lets them go. */
public final class SocketClients {
  private static final Duration LONGEST_RUN = Duration.ofMinutes(2);
  private static final int JOINS_PER_TICK = 8;

  private SocketClients() {}

  /** Takes the server's loopback port, the number of clients and their carrier. */
  public static void main(String[] args) {
    int port = Integer.parseInt(args[0]);
    int count = Integer.parseInt(args[1]);
    EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    List<NetClient> clients = new ArrayList<>();
    long start = System.nanoTime();
    try {
      do {
        long frameStart = System.nanoTime();
        for (int i = 0; i < JOINS_PER_TICK && clients.size() < count; i++) {
          clients.add(
              BenchServer.connect(
                  clients.size(),
                  SocketRun.Carrier.valueOf(args[2]) == SocketRun.Carrier.WEBSOCKET
                      ? new WebSocketLink(loop, port)
                      : UdpTransport.builder()
                          .eventLoopGroup(loop)
                          .socketBufferBytes(128 << 10)
                          .connect("127.0.0.1", port)));
        }
        clients.forEach(NetClient::tickFlush);
        LockSupport.parkNanos(frameStart + SocketRun.FRAME_NANOS - System.nanoTime());
      } while (clients.get(0).disconnectReason().isEmpty()
          && System.nanoTime() - start < LONGEST_RUN.toNanos());
    } finally {
      clients.forEach(NetClient::close);
      loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).syncUninterruptibly();
    }
  }
}
