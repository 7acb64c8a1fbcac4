package dev.replication.netty;

import static dev.replication.netty.PeerProcess.TYPES;
import static dev.replication.netty.PeerProcess.tickUntil;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.replication.NetClient;
import dev.replication.NetDriver;
import dev.replication.NetServer;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufAllocatorMetricProvider;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Hundreds of clients come and go in a JVM that does nothing else, so that counts are exact. */
class ConnectAndCloseTest {
  private static final int CYCLES = 500;
  private static final int AT_ONCE = 10;

  @Test
  void fiveHundredCyclesLeakNoThreadFileOrBuffer(@TempDir Path directory) throws Exception {
    try (PeerProcess cycles = new PeerProcess(directory.resolve("out"), Cycles.class)) {
      int exit = cycles.awaitExit();

      assertThat(cycles.output()).contains("finished " + CYCLES).doesNotContain("LEAK");
      assertThat(exit).isZero();
    }
  }

  static final class Cycles {
    private Cycles() {}

    public static void main(String[] arguments) {
      // The first run loads classes, which opens files that stay open.
      serve(AT_ONCE);
      Set<Thread> threads = threads();
      long files = openFiles();
      collectGarbage();
      long direct = directBytes();

      serve(CYCLES);

      tickUntil(() -> threads.containsAll(threads()));
      assertThat(openFiles()).as("open files").isLessThanOrEqualTo(files);
      collectGarbage();
      assertThat(directBytes()).as("direct memory").isLessThanOrEqualTo(direct + (1 << 20));
      System.out.println("finished " + CYCLES);
    }

    private static void serve(int cycles) {
      UdpTransport transport = PeerProcess.bindLoopback();
      try (NetServer server = NetDriver.server(TYPES).listen(transport)) {
        PeerProcess.Crate crate = server.spawn(new PeerProcess.Crate());
        int port = transport.localAddress().getPort();
        for (int done = 0; done < cycles; done += AT_ONCE) {
          List<NetClient> clients =
              Stream.generate(
                      () -> NetDriver.client(TYPES).connect(PeerProcess.connectLoopback(port)))
                  .limit(AT_ONCE)
                  .toList();
          tickUntil(
              () -> clients.stream().allMatch(client -> client.find(crate.netGuid()).isPresent()),
              Stream.concat(Stream.of(server), clients.stream()).toArray(NetDriver[]::new));
          // This update is still unread at the close.
          crate.weight++;
          server.tickFlush();
          for (int i = 0; i < AT_ONCE; i++) {
            close(clients.get(i), i);
          }
          tickUntil(() -> server.connections().isEmpty(), server);
        }
      }
    }

    private static void close(NetClient client, int way) {
      switch (way % 3) {
        case 0 -> client.close();
        case 1 ->
            CompletableFuture.runAsync(client::close, task -> new Thread(task).start()).join();
        default -> {
          client.execute(client::close);
          client.tickFlush();
        }
      }
    }

    /** The detector reports collected buffers when the next one is allocated. */
    private static void collectGarbage() {
      for (int round = 0; round < 3; round++) {
        System.gc();
        ByteBufAllocator.DEFAULT.directBuffer(8).release();
      }
    }

    private static Set<Thread> threads() {
      return Thread.getAllStackTraces().keySet();
    }

    private static long openFiles() {
      return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
          ? unix.getOpenFileDescriptorCount()
          : 0;
    }

    private static long directBytes() {
      return ((ByteBufAllocatorMetricProvider) ByteBufAllocator.DEFAULT)
          .metric()
          .usedDirectMemory();
    }
  }
}
