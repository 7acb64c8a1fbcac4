package dev.replication;

import static dev.replication.Disconnect.Cause.CLOSED_BY_PEER;
import static dev.replication.Disconnect.Cause.KICKED;
import static dev.replication.Disconnect.Cause.SERVER_RESTARTED;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.SimulatedLink;
import dev.replication.testing.SimulatedNetwork;
import dev.replication.testing.TestClient;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is said just before an end arrives, and an end is never silent. */
class LastWordsTest extends Scenario {
  private static final int RUNS = 20;

  private final Doorman doorman = new Doorman();

  @OnEachLink
  void callsBeforeAKickRunFirstWithTheStateThatTheyNeed(LinkConditions link) {
    start(Radio.TYPES, link);
    byte[] large = noise(20_000);
    for (int run = 0; run < RUNS; run++) {
      List<Radio> seen = new ArrayList<>();
      TestClient player = world.join(client -> client.listener(Radio.collectInto(seen)));
      Radio radio = Radio.ownedBy(player);
      radio.tape = large;
      radio.rpc(radio::toOwner, 1);
      radio.rpc(radio::download, large);

      player.connection().kick("bye");
      world.run(ofSeconds(4));

      assertThat(player.client().disconnectReason()).contains(new Disconnect(KICKED, "bye"));
      assertThat(seen.get(0).numbers).containsExactly(1, Arrays.hashCode(large));
      assertThat(seen.get(0).tape).isEqualTo(large);
    }
  }

  @Test
  void kickedPlayerLeavesAtOnceAndIsWaitedForOnlyBriefly() {
    start(Worlds.builder(Radio.TYPES, LinkConditions.PERFECT).server(s -> s.gameMode(doorman)));
    Radio radio = Radio.ownedBy(alice);
    alice.link().setConditions(LinkConditions.PERFECT.withLoss(1));
    radio.rpc(radio::toOwner, 1);

    alice.connection().kick("bye");
    world.tick();
    assertThat(doorman.steps).endsWith("logout KICKED");

    world.run(ofMillis(2_100));
    assertThat(bytesDuring(ofSeconds(2))).isZero();
  }

  @Test
  void kickedPlayerGetsNothingNewAndIsNotHeard() {
    start(Radio.TYPES, LinkConditions.PERFECT.withLatency(ofMillis(200)));
    Radio radio = Radio.ownedBy(alice);
    radio.setKeptOnLogout(true);
    converge();
    Radio replica = alice.replicaOf(radio);
    radio.rpc(radio::toOwner, 1);
    alice.connection().kick("bye");
    world.tick();

    radio.station = 7;
    replica.rpc(replica::toServer, 2);
    world.run(ofSeconds(2));

    assertThat(replica.numbers).containsExactly(1);
    assertThat(replica.station).isZero();
    assertThat(radio.numbers).isEmpty();
  }

  @OnEachLink
  void callsBeforeTheServersCloseRunFirstAndItsMessageArrives(LinkConditions link) {
    start(Radio.TYPES, link);
    while (world.clients().size() < RUNS) {
      world.join();
    }
    Radio radio = spawnSettled(new Radio());
    List<Radio> replicas = world.clients().stream().map(one -> one.replicaOf(radio)).toList();
    radio.rpc(radio::toAll, 1);

    server.close("Back in a minute.");
    world.run(ofSeconds(1));

    assertThat(replicas).allMatch(replica -> replica.numbers.equals(List.of(1)));
    assertThat(world.clients())
        .map(one -> one.client().disconnectReason().orElseThrow())
        .containsOnly(new Disconnect(CLOSED_BY_PEER, "Back in a minute."));
  }

  @OnEachLink
  void callsBeforeAClientsCloseRunFirst(LinkConditions link) {
    start(Radio.TYPES, link);
    for (int run = 0; run < RUNS; run++) {
      TestClient player = world.join();
      Radio radio = Radio.ownedBy(player);
      world.runUntil(() -> player.has(radio));
      Radio replica = player.replicaOf(radio);

      replica.rpc(replica::toServer, 1);
      player.client().close();
      world.run(ofSeconds(1));

      assertThat(radio.numbers).containsExactly(1);
    }
  }

  /** While one end blocks in its close, time passes and the other end ticks, as on real sockets. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void closeWaitsForMoreCallsThanOneBurstHolds(boolean serverCloses) {
    SimulatedNetwork network = new SimulatedNetwork(Worlds.SEED);
    SimulatedLink link = network.newLink();
    link.setConditions(LinkConditions.PERFECT.withLatency(ofMillis(30)).withLoss(0.1));
    Busy serverSide = new Busy(network, network.serverTransport());
    Busy clientSide = new Busy(network, link);
    List<Radio> seen = new ArrayList<>();
    try (NetServer host = NetDriver.server(Radio.TYPES).listen(serverSide);
        NetClient client =
            NetDriver.client(Radio.TYPES).listener(Radio.collectInto(seen)).connect(clientSide)) {
      Radio radio = host.spawn(new Radio());
      Runnable frame =
          () -> {
            network.advance(ofMillis(20));
            host.tickFlush();
            client.tickFlush();
          };
      for (int i = 0; i < 200; i++) {
        frame.run();
        host.connections().forEach(connection -> radio.setOwner(connection.controller()));
      }
      Radio replica = seen.get(0);
      byte[] large = noise(60_000);

      if (serverCloses) {
        radio.rpc(radio::download, large);
        serverSide.meanwhile = client;
        host.close();
      } else {
        replica.rpc(replica::upload, large);
        clientSide.meanwhile = host;
        client.close();
      }

      assertThat((serverCloses ? replica : radio).numbers).containsExactly(Arrays.hashCode(large));
    }
  }

  @OnEachLink
  void restartedServerIsNoticedWithinThreeSeconds(LinkConditions link, @TempDir Path folder) {
    Path key = folder.resolve("server.key");
    start(Worlds.builder(Radio.TYPES, link).server(builder -> builder.identity(key)));
    world.run(ofSeconds(2));

    try (NetServer restarted =
        NetDriver.server(Radio.TYPES).identity(key).listen(world.network().serverTransport())) {
      for (int frame = 0; frame < 90; frame++) {
        world.network().advance(ofMillis(33));
        restarted.tickFlush();
        alice.client().tickFlush();
      }
    }

    assertThat(alice.client().disconnectReason().map(Disconnect::cause)).contains(SERVER_RESTARTED);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void taskRunsOrIsRejected(boolean onServer) {
    start(Radio.TYPES, LinkConditions.PERFECT);
    NetDriver driver = onServer ? server : alice.client();
    List<String> ran = new ArrayList<>();
    driver.execute(() -> ran.add("before"));

    driver.close();

    assertThat(ran).containsExactly("before");
    assertThatThrownBy(() -> driver.execute(() -> ran.add("after")))
        .isInstanceOf(RejectedExecutionException.class)
        .hasMessageContaining("closed");
  }

  private static byte[] noise(int length) {
    byte[] bytes = new byte[length];
    new Random(Worlds.SEED).nextBytes(bytes);
    return bytes;
  }

  /** Once it has another end, each reading of the clock moves that on and ticks that end. */
  private static final class Busy extends ForwardingTransport {
    private final SimulatedNetwork network;
    NetDriver meanwhile;

    Busy(SimulatedNetwork network, Transport inner) {
      super(inner);
      this.network = network;
    }

    @Override
    public long nowNanos() {
      if (meanwhile != null) {
        network.advance(ofMillis(5));
        meanwhile.tickFlush();
      }
      return super.nowNanos();
    }
  }
}
