package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NetStatsTest {
  static class Label extends ActorComponent {
    @Replicated String text = "";
  }

  static class Sign extends Actor {
    @Replicated String text = "";
    @Replicated int visits;

    @Replicated(condition = RepCondition.OWNER_ONLY)
    String secret = "";

    final Label label = addComponent(new Label());

    @MulticastRpc
    void shout(String words) {}

    @ServerRpc
    void whisper(String words) {}
  }

  private static final String HUNDRED_BYTES = "x".repeat(100);

  private final TestWorld world =
      Worlds.start(NetTypes.of(Sign.class, Label.class), LinkConditions.PERFECT);
  private final NetServer server = world.server();

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void ratesFollowTheTrafficOnBothEndsAndFallWhenItStops() {
    TestClient alice = world.join();
    Sign sign = server.spawn(new Sign());
    shoutFor(sign, Duration.ofSeconds(3));
    long before = alice.link().bytesToClient();
    shoutFor(sign, Duration.ofSeconds(2));
    double rate = (alice.link().bytesToClient() - before) / 2.0;

    NetStats.Connection busy = server.stats().connections().get(0);
    assertThat(busy.bytesSentPerSecond()).isCloseTo(rate, withinPercentage(5));
    assertThat(busy.budgetUse()).isCloseTo(rate / 100_000, withinPercentage(5));
    assertThat(alice.client().stats().connections().get(0).bytesReceivedPerSecond())
        .isCloseTo(rate, withinPercentage(5));

    world.run(Duration.ofSeconds(3));
    assertThat(server.stats().connections().get(0).bytesSentPerSecond()).isLessThan(rate / 10);
  }

  @Test
  void aSlowTaskShowsInTheDispatchStage() {
    server.execute(
        () -> {
          long start = System.nanoTime();
          while (System.nanoTime() - start < 5_000_000) {
            Thread.onSpinWait();
          }
        });
    server.tickFlush();

    NetStats stats = server.stats();
    assertThat(stats.frameTime(NetStats.Stage.DISPATCH))
        .isGreaterThanOrEqualTo(Duration.ofMillis(5));
    assertThat(stats.frameTime()).isGreaterThan(stats.frameTime(NetStats.Stage.DISPATCH));
    assertThat(stats.longestFrameTime()).isEqualTo(stats.frameTime());
  }

  @Test
  void costsAreCountedOnlyWhileSwitchedOn() {
    world.join();
    Sign sign = server.spawn(new Sign());
    shoutFor(sign, Duration.ofMillis(200));
    NetStats off = server.stats();

    server.setMeasuresCosts(true);
    sign.visits++;
    world.settle();
    NetStats on = server.stats();
    server.setMeasuresCosts(false);
    sign.text = HUNDRED_BYTES;
    world.settle();

    assertThat(off.bytesByClass()).isEmpty();
    assertThat(off.bytesByRpc()).isEmpty();
    assertThat(on.bytesByField()).containsOnlyKeys("Sign.visits");
    assertThat(server.stats().bytesByField()).isEqualTo(on.bytesByField());
  }

  @Test
  void aFieldCostsItsSizeOnceForEachClientThatGetsIt() {
    TestClient alice = world.join();
    world.join();
    world.join();
    Sign sign = server.spawn(new Sign());
    sign.setOwner(alice.controllerOnServer());
    world.settle();

    server.setMeasuresCosts(true);
    sign.text = HUNDRED_BYTES;
    sign.secret = HUNDRED_BYTES;
    sign.label.text = HUNDRED_BYTES.repeat(50);
    world.settle();

    NetStats stats = server.stats();
    assertThat(stats.bytesByField().keySet())
        .containsExactly("Label.text", "Sign.text", "Sign.secret");
    assertThat(stats.bytesByField().get("Label.text")).isBetween(15_000L, 15_030L);
    assertThat(stats.bytesByField().get("Sign.text")).isBetween(300L, 315L);
    assertThat(stats.bytesByField().get("Sign.secret")).isBetween(100L, 105L);
    assertThat(stats.bytesByClass()).containsOnlyKeys("Sign");
    assertThat(stats.bytesByClass().get("Sign")).isBetween(15_400L, 15_500L);
  }

  @Test
  void predictedMovementIsChargedToTheLocation() {
    world.join();
    Sign sign = server.spawn(new Sign());
    world.settle();

    server.setMeasuresCosts(true);
    for (int frame = 0; frame < 60; frame++) {
      sign.setLocation(frame * frame, 0, 0);
      world.tick();
    }

    NetStats stats = server.stats();
    assertThat(stats.bytesByField()).containsOnlyKeys("Sign.location");
    assertThat(stats.bytesByField().get("Sign.location"))
        .isBetween(stats.bytesByClass().get("Sign") / 2, stats.bytesByClass().get("Sign"));
  }

  @Test
  void rpcsAreCountedInBothDirections() {
    TestClient alice = world.join();
    world.join();
    Sign sign = server.spawn(new Sign());
    sign.setOwner(alice.controllerOnServer());
    server.setMeasuresCosts(true);
    world.settle();

    sign.rpc(sign::shout, HUNDRED_BYTES);
    Sign replica = alice.replicaOf(sign);
    replica.rpc(replica::whisper, HUNDRED_BYTES);
    world.settle();

    assertThat(server.stats().bytesByRpc().get("Sign.shout")).isBetween(200L, 210L);
    assertThat(server.stats().bytesByRpc().get("Sign.whisper")).isBetween(100L, 105L);
  }

  @Test
  void anotherThreadReadsWhilePlayersComeAndGo() {
    server.setMeasuresCosts(true);
    CountDownLatch done = new CountDownLatch(1);
    CompletableFuture<NetStats> reader =
        CompletableFuture.supplyAsync(
            () -> {
              while (done.getCount() > 0) {
                assertThat(server.stats().connections()).hasSizeLessThan(2);
              }
              return server.stats();
            },
            task -> new Thread(task).start());
    try {
      for (int round = 0; round < 20; round++) {
        TestClient visitor = world.join();
        server.spawn(new Sign());
        world.tick();
        visitor.connection().kick("Next, please.");
        world.tick();
      }
    } finally {
      done.countDown();
    }

    assertThat(reader.join().actorCount()).isEqualTo(20);
  }

  @Test
  void aTickThatWaitsForTheReaderDoesNotDeadlock() {
    server.spawn(new Sign());
    server.execute(
        () -> {
          assertThat(server.stats().actorCount()).isOne();
          server.spawn(new Sign());
          assertThat(CompletableFuture.supplyAsync(server::stats).join().actorCount()).isOne();
        });
    world.tick();

    assertThat(server.stats().actorCount()).isEqualTo(2);
  }

  @Test
  void aHungTickShowsToAReaderWhileItHangs() {
    AtomicReference<NetStats> seen = new AtomicReference<>();
    server.execute(() -> seen.set(CompletableFuture.supplyAsync(server::stats).join()));

    world.tick();

    assertThat(seen.get().longestFrameTime()).isGreaterThanOrEqualTo(Duration.ofMillis(100));
  }

  @Test
  void aConnectionNamesItsPlayerOnBothEnds() {
    TestClient bob = world.join();
    long guid = bob.controllerOnServer().netGuid();

    assertThat(server.stats().connections())
        .filteredOn(connection -> connection.controllerGuid() == guid)
        .map(NetStats.Connection::address)
        .containsExactly(bob.connection().address());
    assertThat(bob.client().stats().connections().get(0).controllerGuid()).isEqualTo(guid);
  }

  @Test
  void flightRecorderSeesStagesAndAConnectionsLife(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("game.jfr");
    try (Recording recording = new Recording()) {
      recording.start();
      world.join().connection().kick("Bye\nnow");
      world.tick();
      recording.stop();
      recording.dump(file);
    }

    List<RecordedEvent> events = RecordingFile.readAllEvents(file);
    assertThat(texts(events, "FrameStage", "stage"))
        .containsOnly("DISPATCH", "COMPARE", "RELEVANCY", "CALLS", "SEND");
    assertThat(texts(events, "Connected", "address"))
        .hasSize(1)
        .isEqualTo(texts(events, "Disconnected", "address"));
    assertThat(texts(events, "Disconnected", "cause")).containsExactly("KICKED");
    assertThat(texts(events, "Disconnected", "message").get(0)).doesNotContain("\n");
  }

  private static List<String> texts(List<RecordedEvent> events, String type, String field) {
    return events.stream()
        .filter(event -> event.getEventType().getName().equals("dev.replication." + type))
        .map(event -> event.getString(field))
        .toList();
  }

  private void shoutFor(Sign sign, Duration time) {
    Duration end = server.serverTime().plus(time);
    while (server.serverTime().compareTo(end) < 0) {
      sign.rpc(sign::shout, HUNDRED_BYTES);
      world.tick();
    }
  }
}
