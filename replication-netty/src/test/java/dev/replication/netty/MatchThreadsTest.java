package dev.replication.netty;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Disconnect.Cause;
import dev.replication.Match;
import dev.replication.NetClient;
import dev.replication.NetCounter;
import dev.replication.NetServer;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** What only a host with real threads and a real port can show. */
class MatchThreadsTest {
  private final Semaphore wake = new Semaphore(0);
  private final AtomicInteger goodFrames = new AtomicInteger();
  private final Set<String> ended = ConcurrentHashMap.newKeySet();
  private final Set<Thread> threads = ConcurrentHashMap.newKeySet();
  private volatile boolean hangs;

  private Match match(String name) {
    return new Match() {
      @Override
      public void update(NetServer server) {
        threads.add(Thread.currentThread());
        if (hangs && name.startsWith("bad")) {
          wake.acquireUninterruptibly();
        } else {
          goodFrames.incrementAndGet();
        }
      }

      @Override
      public void end() {
        ended.add(name);
      }
    };
  }

  @Test
  void matchesThatHangHoldNoOtherAndTheirPlayersAreTold() {
    try (LiveHost live =
        new LiveHost(this::match, host -> host.threads(1).hangTimeout(Duration.ofMillis(1_500)))) {
      NetClient good = live.join("good");
      List<NetClient> stranded = List.of(live.join("bad 1"), live.join("bad 2"));
      hangs = true;
      live.await(() -> wake.getQueueLength() == 2);
      int before = goodFrames.get();
      live.await(() -> goodFrames.get() > before + 5);
      live.await(() -> stranded.stream().noneMatch(NetClient::isConnected));

      assertThat(stranded)
          .extracting(client -> client.disconnectReason().orElseThrow().cause())
          .containsOnly(Cause.SERVER_RESTARTED);
      assertThat(good.isConnected() && live.host.isHealthy()).isTrue();
      assertThat(live.host.matches()).containsOnlyKeys("good");
      assertThat(live.host.stats().count(NetCounter.MATCHES_HUNG)).isEqualTo(2);
      assertThat(live.errors.get(0).getCause()).hasStackTraceContaining("acquireUninterruptibly");
      NetClient again = live.connect("bad 1");
      live.await(() -> again.disconnectReason().isPresent());
      assertThat(again.disconnectReason().orElseThrow().message()).contains("stopped answering");

      NetServer last = live.host.matches().get("good");
      last.execute(last::close);
      live.await(() -> !live.host.isHealthy());
      wake.release(2);
      live.await(live.host::isHealthy);
      assertThat(ended).containsOnly("good", "bad 1", "bad 2");
    } finally {
      wake.release(2);
    }
  }

  @Test
  void matchesShareTheThreadsAndCloseEndsThemAll() throws InterruptedException {
    try (LiveHost live = new LiveHost(this::match, host -> host.threads(2))) {
      for (int i = 0; i < 20; i++) {
        live.connect("match " + i);
      }
      live.await(() -> live.host.load().players() == 20);
      live.host.close();
    }
    assertThat(ended).hasSize(20);
    assertThat(threads).hasSizeBetween(1, 18);
    for (Thread thread : threads) {
      thread.join(PeerProcess.PATIENCE.toMillis());
      assertThat(thread.isAlive()).isFalse();
    }
  }
}
