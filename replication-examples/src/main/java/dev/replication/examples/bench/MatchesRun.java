package dev.replication.examples.bench;

import dev.replication.MatchHost;
import dev.replication.NetCounter;
import dev.replication.NetStats;
import dev.replication.TicketKeys;
import dev.replication.examples.fleet.Field;
import dev.replication.examples.fleet.Runner;
import dev.replication.netty.UdpTransport;
import io.netty.util.internal.PlatformDependent;
import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;

/**
 * What came of many small matches on one loopback port, in real time, with their clients in a
 * second process.
 *
 * @param lateShare the share of frames that ended after the next was due
 * @param threads the most that ran at once beyond those from before the host
 * @param cores the processor time of the host's whole process, over the time that passed
 */
record MatchesRun(
    int matches,
    int players,
    double lateShare,
    double loss,
    double inputsPerSecond,
    long threads,
    double directMiB,
    double heapMiB,
    double cores,
    double bytesPerSecond) {

  static final int PLAYERS = 8;

  /** The clients share the machine, and huge pages, where there are any, make them cheaper. */
  private static final List<String> CLIENT_JVM =
      List.of(
          "-Xms2g",
          "-Xmx2g",
          "-XX:+UseSerialGC",
          "-XX:+AlwaysPreTouch",
          "-XX:+IgnoreUnrecognizedVMOptions",
          "-XX:+UseTransparentHugePages");

  private static final int MAX_SECONDS_TO_JOIN = 60;

  /** On a machine that two JVMs fill, their compilers take this long. */
  private static final int WARM_UP_SECONDS = 45;

  private static final double MIB = 1 << 20;

  /** Returns nothing if players were lost. */
  static Optional<MatchesRun> play(int matches, int seconds)
      throws IOException, InterruptedException {
    long heapBefore = Heap.liveBytes();
    Set<Thread> others = Thread.getAllStackTraces().keySet();
    String key = TicketKeys.newKey();
    TicketKeys keys = TicketKeys.parse(key);
    UdpTransport udp = UdpTransport.bind(new InetSocketAddress("127.0.0.1", 0));
    MatchHost host =
        MatchHost.builder(Runner.TYPES, keys, name -> new Field(name, keys))
            .maxMatches(matches)
            .listen(udp);
    Process clients =
        Fork.start(
            CLIENT_JVM,
            MatchClients.class,
            List.of(
                "" + udp.localAddress().getPort(),
                host.fingerprint(),
                key,
                "" + matches * PLAYERS));
    try (host) {
      for (int i = 0; i < MAX_SECONDS_TO_JOIN && host.load().players() < matches * PLAYERS; i++) {
        TimeUnit.SECONDS.sleep(1);
      }
      TimeUnit.SECONDS.sleep(WARM_UP_SECONDS);
      return Optional.of(measure(host, seconds, others, heapBefore))
          .filter(run -> run.players == matches * PLAYERS);
    } catch (RejectedExecutionException matchHasEmptied) {
      return Optional.empty();
    } finally {
      if (!clients.waitFor(10, TimeUnit.SECONDS)) {
        clients.destroyForcibly();
      }
    }
  }

  /** A run counts only if the clients kept up too, so that the host really had their inputs. */
  boolean served() {
    return lateShare <= 0.01 && loss <= 0.02 && inputsPerSecond >= 0.95 * SocketRun.HERTZ;
  }

  private static MatchesRun measure(
      MatchHost host, int seconds, Set<Thread> others, long heapBefore)
      throws InterruptedException {
    long threads = 0;
    long direct = 0;
    long inputsBefore = inputs(host);
    long lateBefore = host.stats().count(NetCounter.MATCH_FRAMES_LATE);
    Duration cpuBefore = cpuTime();
    long startNanos = System.nanoTime();
    for (int i = 0; i < seconds; i++) {
      TimeUnit.SECONDS.sleep(1);
      threads = Math.max(threads, threadsBeyond(others));
      direct = Math.max(direct, directBytes());
    }
    double elapsed = (System.nanoTime() - startNanos) / 1e9;
    double cores = cpuTime().minus(cpuBefore).toNanos() / 1e9 / elapsed;
    NetStats stats = host.stats();
    MatchHost.Load load = host.load();
    return new MatchesRun(
        load.maxMatches(),
        load.players(),
        (stats.count(NetCounter.MATCH_FRAMES_LATE) - lateBefore)
            / (elapsed * SocketRun.HERTZ * load.maxMatches()),
        mean(stats, NetStats.Connection::loss),
        (inputs(host) - inputsBefore) / elapsed / load.players(),
        threads,
        direct / MIB,
        (Heap.liveBytes() - heapBefore) / MIB,
        cores,
        mean(stats, NetStats.Connection::bytesSentPerSecond));
  }

  private static long inputs(MatchHost host) {
    List<CompletableFuture<Integer>> totals =
        host.matches().values().stream()
            .map(
                server ->
                    CompletableFuture.supplyAsync(
                        () -> server.actors(Runner.class).stream().mapToInt(Runner::score).sum(),
                        server::execute))
            .toList();
    return totals.stream().mapToLong(CompletableFuture::join).sum();
  }

  private static double mean(NetStats stats, ToDoubleFunction<NetStats.Connection> figure) {
    return stats.connections().stream().mapToDouble(figure).average().orElse(Double.NaN);
  }

  /** The JDK's thread that waits for the second process is not the host's. */
  private static long threadsBeyond(Set<Thread> others) {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(
            thread -> !others.contains(thread) && !thread.getName().startsWith("process reaper"))
        .count();
  }

  /** Netty counts for itself what it allocates behind the JDK's back. */
  private static long directBytes() {
    return Math.max(0, PlatformDependent.usedDirectMemory())
        + ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
            .filter(pool -> pool.getName().equals("direct"))
            .mapToLong(BufferPoolMXBean::getMemoryUsed)
            .sum();
  }

  private static Duration cpuTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }
}
