package dev.replication.examples.bench;

import dev.replication.NetStats;
import dev.replication.netty.UdpTransport;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** How many clients, in a second process, a server keeps at 30 Hz over loopback UDP. */
final class UdpRows {
  private static final long FRAME_NANOS = ReplicationPeer.FRAME.toNanos();
  private static final int MAX_TICKS_TO_JOIN = 1_200;
  private static final int WARM_UP_TICKS = 150;
  private static final int MEASURED_TICKS = 300;
  private static final int ACTORS_PER_CLIENT = 100;

  /** A run counts only if the clients kept up too, so that the server really had their acks. */
  private static final double MAX_MEAN_LOSS = 0.02;

  private final Workload workload;
  private final BenchServer game;
  private final int port;
  private long dueNanos;

  private UdpRows(int clients) {
    workload = new Workload(Scenario.ARENA.atSameDensity(clients, clients * ACTORS_PER_CLIENT));
    UdpTransport transport = UdpTransport.bind(new InetSocketAddress("127.0.0.1", 0));
    port = transport.localAddress().getPort();
    game = new BenchServer(workload, Unit.Pushed::new, transport);
    game.server.tickFlush();
  }

  static void measure(Report report) throws IOException, InterruptedException {
    int served = 0;
    for (int clients : List.of(300, 600, 1_000)) {
      if (!new UdpRows(clients).serves(report)) {
        break;
      }
      served = clients;
    }
    report.atLeast("real UDP: clients at 30 Hz with no late tick at p99", served, 300, 1_000);
  }

  private boolean serves(Report report) throws IOException, InterruptedException {
    int count = workload.scenario.viewers();
    Process clients =
        Fork.start(
            List.of("-Xmx3g", "-XX:+UseSerialGC"),
            UdpClients.class,
            List.of("" + port, "" + count));
    try {
      dueNanos = System.nanoTime();
      for (int tick = 0;
          tick < MAX_TICKS_TO_JOIN && game.server.connections().size() < count;
          tick++) {
        tick();
      }
      long[] doneAfterNanos = new long[MEASURED_TICKS];
      for (int tick = -WARM_UP_TICKS; tick < MEASURED_TICKS; tick++) {
        doneAfterNanos[Math.max(0, tick)] = tick();
      }
      Arrays.sort(doneAfterNanos);
      long p99Nanos = doneAfterNanos[MEASURED_TICKS * 99 / 100 - 1];
      List<NetStats.Connection> links = game.server.stats().connections();
      double loss = links.stream().mapToDouble(NetStats.Connection::loss).average().orElse(1);
      report.note(
          "real UDP, " + count + " clients: p99 of a tick's end after its due time, ms",
          p99Nanos / 1e6);
      return links.size() == count && loss <= MAX_MEAN_LOSS && p99Nanos <= FRAME_NANOS;
    } finally {
      game.server.close();
      if (!clients.waitFor(10, TimeUnit.SECONDS)) {
        clients.destroyForcibly();
      }
    }
  }

  /** Waits for the next frame, plays it, and returns how long after its due time it was done. */
  private long tick() {
    while (dueNanos - System.nanoTime() > 0) {
      LockSupport.parkNanos(dueNanos - System.nanoTime());
    }
    workload.tick();
    game.setFields();
    game.server.tickFlush();
    long doneAfter = System.nanoTime() - dueNanos;
    dueNanos += Math.max(FRAME_NANOS, doneAfter);
    return doneAfter;
  }
}
