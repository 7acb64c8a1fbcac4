package dev.replication.netty;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Match;
import dev.replication.NetClient;
import dev.replication.NetServer;
import dev.replication.netty.SdkStandIn.Counter;
import dev.replication.netty.SdkStandIn.Fault;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AgonesTest {
  private static final String HEALTH = "POST /health";
  private static final String READ_MATCHES = "GET /v1beta1/counters/matches";

  private final Agones.Builder agones = Agones.builder().interval(Duration.ofMillis(25));
  private SdkStandIn sdk;
  private Counter matches;
  private Counter players;
  private LiveHost live;
  private FutureTask<Object> run;

  @BeforeEach
  void startSdk() throws IOException {
    sdk = new SdkStandIn(0);
    matches = sdk.counters.get("matches");
    players = sdk.counters.get("players");
  }

  @AfterEach
  void runEndsWithTheHost() throws Exception {
    live.close();
    run.get(1, TimeUnit.MINUTES);
    sdk.close();
  }

  private void start(LiveHost host) {
    live = host;
    agones.sdkPort(sdk.port());
    run =
        new FutureTask<>(
            () -> {
              agones.run(host.host);
              return null;
            });
    new Thread(run).start();
  }

  private void awaitState(String state) {
    live.await(() -> sdk.state.equals(state));
  }

  private void awaitMore(String call, int times) {
    long before = sdk.timesOf(call);
    live.await(() -> sdk.timesOf(call) >= before + times);
  }

  private void end(String match) {
    NetServer server = live.host.matches().get(match);
    server.execute(server::close);
  }

  /** Lets a call fail twice, during which the pings must go on, and then mends it. */
  private void failTwice(String call) {
    awaitMore(call, 2);
    awaitMore(HEALTH, 1);
    sdk.faults.remove(call);
  }

  @Test
  void isReadyOnlyOnceTheFingerprintIsPublished() {
    sdk.writesAnnotations = false;
    start(new LiveHost());
    awaitMore("GET /gameserver", 3);
    assertThat(sdk.state).isEqualTo("Scheduled");
    sdk.writesAnnotations = true;
    awaitState("Ready");
    assertThat(sdk.annotationWhenReady).isEqualTo(live.host.fingerprint());
  }

  @Test
  void sdkServerMayStartAfterTheGame() throws IOException {
    sdk.close();
    start(new LiveHost());
    live.join("a");
    sdk = new SdkStandIn(sdk.port());
    awaitState("Allocated");
    assertThat(sdk.calls).containsSubsequence("POST /ready", "POST /allocate");
  }

  @Test
  void countersFollowTheHostAndKeepReservations() {
    start(new LiveHost());
    live.await(() -> matches.capacity == 200);
    sdk.allocate();
    sdk.allocate();
    live.join("a");
    live.join("a");
    live.await(() -> players.count == 2);
    awaitMore(READ_MATCHES, 2);
    assertThat(matches.count).as("one running and one reserved").isEqualTo(2);
    live.join("b");
    live.join("never allocated");
    live.await(() -> matches.count == 3);

    List.of("a", "b", "never allocated").forEach(this::end);
    awaitState("Ready");
    live.await(() -> matches.count == 0 && players.count == 0);
  }

  @Test
  void reservationThatNobodyUsesIsGivenBack() {
    agones.reservationTimeout(Duration.ofMillis(200));
    start(new LiveHost());
    awaitState("Ready");
    sdk.allocate();
    awaitState("Ready");
    assertThat(matches.count).isZero();
  }

  @Test
  void unknownOrFullCounterDisturbsNothing() {
    sdk.counters.remove("matches");
    players.capacity = 1;
    start(new LiveHost());
    List<NetClient> clients = List.of(live.join("a"), live.join("b"));
    awaitState("Allocated");
    awaitMore("PATCH /v1beta1/counters/players", 2);
    awaitMore(HEALTH, 2);
    assertThat(clients).allMatch(NetClient::isConnected);
  }

  @ParameterizedTest
  @EnumSource
  void everyCallThatFailsIsMadeAgain(Fault fault) {
    List<String> inOrder =
        List.of(
            "PUT /metadata/annotation",
            "GET /gameserver",
            "POST /ready",
            HEALTH,
            "POST /allocate",
            "PATCH /v1beta1/counters/players",
            READ_MATCHES,
            "PATCH /v1beta1/counters/matches");
    inOrder.stream()
        .filter(call -> !call.equals(HEALTH))
        .forEach(call -> sdk.faults.put(call, fault));
    start(new LiveHost());
    NetClient client = live.join("a");
    for (String call : inOrder) {
      sdk.faults.put(call, fault);
      failTwice(call);
    }
    live.await(() -> matches.count == 1 && players.count == 1);
    assertThat(sdk.state).isEqualTo("Allocated");
    assertThat(client.isConnected()).isTrue();

    sdk.faults.put("POST /shutdown", fault);
    live.host.close();
    live.await(run::isDone);
    assertThat(sdk.timesOf("POST /shutdown")).isGreaterThan(1);
  }

  @Test
  void pingsStopWhileTheLoopHangs() {
    start(
        new LiveHost(
            name -> new Match() {},
            host -> host.manualTicks().hangTimeout(Duration.ofMillis(200))));
    live.await(() -> !live.host.isHealthy());
    awaitMore(READ_MATCHES, 3);
    long pings = sdk.timesOf(HEALTH);
    awaitMore(READ_MATCHES, 5);
    assertThat(sdk.timesOf(HEALTH)).isEqualTo(pings);
    live.await(
        () -> {
          live.host.tick();
          return sdk.timesOf(HEALTH) > pings;
        });
  }

  @Test
  void drainTakesNoAllocationsAndEndsInShutdown() {
    start(new LiveHost());
    live.join("a");
    awaitState("Allocated");
    live.host.drain(Duration.ofHours(1));
    live.await(() -> matches.capacity == 0);
    awaitMore(HEALTH, 2);
    assertThat(sdk.state).isEqualTo("Allocated");
    end("a");
    awaitState("Shutdown");
  }
}
