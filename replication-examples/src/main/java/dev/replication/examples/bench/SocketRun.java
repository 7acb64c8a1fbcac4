package dev.replication.examples.bench;

import dev.replication.NetStats;
import dev.replication.Transport;
import dev.replication.netty.BrowserTransport;
import dev.replication.netty.UdpTransport;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A server in real time on a loopback socket, with its clients in a second process. */
final class SocketRun implements AutoCloseable {
  enum Carrier {
    UDP,
    WEBSOCKET
  }

  static final int HERTZ = 30;
  static final long FRAME_NANOS = 1_000_000_000L / HERTZ;

  private static final int MAX_TICKS_TO_JOIN = 1_200;

  /** A run counts only if the clients kept up too, so that the server really had their acks. */
  private static final double MAX_MEAN_LOSS = 0.02;

  /**
   * What came of a run.
   *
   * @param p99Millis how long after its due time a tick was done
   * @param keptUp whether every client stayed, with little loss
   */
  record Result(double p99Millis, boolean keptUp) {
    boolean served() {
      return keptUp && p99Millis * 1e6 <= FRAME_NANOS;
    }
  }

  private final Scene scene;
  private final BenchServer game;
  private long dueNanos = System.nanoTime();

  SocketRun(Scene scene, Transport transport) {
    this.scene = scene;
    game = new BenchServer(scene, transport);
  }

  static Result play(Carrier carrier, Workload workload, long seed, int ticks)
      throws IOException, InterruptedException {
    Scene scene = workload.newScene(HERTZ, seed);
    if (carrier == Carrier.UDP) {
      UdpTransport socket = UdpTransport.bind(new InetSocketAddress("127.0.0.1", 0));
      return new SocketRun(scene, socket).play(carrier, socket.localAddress(), ticks);
    }
    BrowserTransport socket = BrowserRun.bind();
    return new SocketRun(scene, socket).play(carrier, socket.localAddress(), ticks);
  }

  @Override
  public void close() {
    game.server.close();
  }

  private Result play(Carrier carrier, InetSocketAddress address, int ticks)
      throws IOException, InterruptedException {
    int count = scene.workload.clients();
    Process clients =
        Fork.start(
            List.of("-Xms3g", "-Xmx3g", "-XX:+AlwaysPreTouch", "-XX:+UseSerialGC"),
            SocketClients.class,
            List.of("" + address.getPort(), "" + count, carrier.name()));
    try {
      return measure(count, ticks);
    } finally {
      close();
      if (!clients.waitFor(10, TimeUnit.SECONDS)) {
        clients.destroyForcibly();
      }
    }
  }

  private Result measure(int clients, int ticks) {
    dueNanos = System.nanoTime();
    for (int i = 0; i < MAX_TICKS_TO_JOIN && game.server.connections().size() < clients; i++) {
      tick();
    }
    long[] doneAfterNanos = new long[ticks];
    for (int tick = -ticks; tick < ticks; tick++) {
      doneAfterNanos[Math.max(0, tick)] = tick();
    }
    List<NetStats.Connection> links = game.server.stats().connections();
    double loss = links.stream().mapToDouble(NetStats.Connection::loss).average().orElse(1);
    return new Result(
        Run.millis(doneAfterNanos, 0.99), links.size() == clients && loss <= MAX_MEAN_LOSS);
  }

  /** Waits for the next frame, plays it, and returns how long after its due time it was done. */
  long tick() {
    scene.tick();
    while (dueNanos - System.nanoTime() > 0) {
      LockSupport.parkNanos(dueNanos - System.nanoTime());
    }
    game.tick();
    long doneAfter = System.nanoTime() - dueNanos;
    dueNanos += Math.max(FRAME_NANOS, doneAfter);
    return doneAfter;
  }
}
