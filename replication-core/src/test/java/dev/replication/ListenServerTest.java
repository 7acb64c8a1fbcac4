package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A host who plays on its own server, and players who share a screen. */
class ListenServerTest {
  static class Board extends Actor {
    final List<String> trace = new ArrayList<>();
    @Replicated @RepNotify int p;
    @Replicated @RepNotify int q;

    void onRepP(int old) {
      trace.add("p " + old + " to " + p + ", q " + q);
    }

    void onRepQ(int old) {
      trace.add("q " + old + " to " + q + ", p " + p);
    }

    @MulticastRpc
    void ring() {
      trace.add("ring");
    }

    @Override
    protected void beginPlay() {
      trace.add("begin");
    }

    @Override
    protected void endPlay(EndPlayReason reason) {
      trace.add("end " + reason);
    }
  }

  private static final NetTypes TYPES = NetTypes.of(Board.class, Radio.class, Radio.Antenna.class);

  private final Doorman doorman = new Doorman();
  private final TestWorld world =
      Worlds.builder(TYPES, LinkConditions.PERFECT).server(s -> s.gameMode(doorman)).build();

  @AfterEach
  void close() {
    world.close();
  }

  private void tickWith(NetClient host) {
    for (int tick = 0; tick < 10; tick++) {
      world.tick();
      host.tickFlush();
    }
  }

  @Test
  void hostsCallbackTraceEqualsARemoteClients() {
    TestClient remote = world.join();
    assertThat(world.server().netMode()).isEqualTo(NetMode.DEDICATED_SERVER);
    NetClient host = NetDriver.client(TYPES).connect(world.server().localTransport());
    Board board = world.server().spawn(new Board());
    board.p = 1;
    tickWith(host);
    assertThat(world.server().netMode()).isEqualTo(NetMode.LISTEN_SERVER);
    Board atHost = host.actors(Board.class).get(0);
    Board atRemote = remote.replicaOf(board);

    board.q = 2;
    board.p = 3;
    board.rpc(board::ring);
    tickWith(host);
    board.destroy();
    tickWith(host);

    assertThat(atHost).isNotSameAs(board);
    assertThat(atHost.trace).hasSize(6).isEqualTo(atRemote.trace);
    assertThat(board.trace).containsExactly("begin", "ring", "end DESTROYED");
    host.close();
    world.tick();
    assertThat(world.server().netMode()).isEqualTo(NetMode.DEDICATED_SERVER);
  }

  @Test
  void serverListensUntilItsLastLocalClientIsGone() {
    NetClient first = NetDriver.client(TYPES).connect(world.server().localTransport());
    tickWith(first);
    NetClient second = NetDriver.client(TYPES).connect(world.server().localTransport());
    tickWith(second);
    world.join();

    first.close();
    tickWith(second);
    assertThat(world.server().netMode()).isEqualTo(NetMode.LISTEN_SERVER);

    world.server().connections().get(0).kick("The host stops playing.");
    assertThat(world.server().netMode()).isEqualTo(NetMode.DEDICATED_SERVER);
  }

  @Test
  void serverWithNoTransportIsStandaloneAndStillTakesItsHost() {
    try (NetServer server = NetDriver.server(TYPES).listen();
        NetClient host = NetDriver.client(TYPES).connect(server.localTransport())) {
      for (int tick = 0; tick < 20; tick++) {
        server.tickFlush();
        host.tickFlush();
      }
      assertThat(host.isConnected()).isTrue();
      assertThat(host.netMode()).isEqualTo(NetMode.CLIENT);
      assertThat(server.netMode()).isEqualTo(NetMode.STANDALONE);
    }
  }

  @Test
  void secondLocalPlayerHasItsOwnViewAndPawnAndLeavesAlone() {
    world.setConditions(Worlds.LOSSY);
    TestClient couch = world.join();
    Radio farAway = world.server().spawn(new Radio());
    farAway.setLocation(100_000, 0, 0);
    Radio pawn = world.server().spawn(new Radio());
    pawn.setLocation(100_100, 0, 0);
    doorman.onPostLogin = player -> player.possess(pawn);

    couch.client().addLocalPlayer(Map.of(), new byte[0]);
    world.settle();
    couch.replicaOf(pawn).rpc("toServer", 1);
    pawn.rpc(pawn::toAll, 2);
    world.settle();

    assertThat(couch.connection().controllers()).hasSize(2);
    assertThat(couch.has(farAway)).isTrue();
    assertThat(pawn.numbers).containsExactly(2, 1);
    assertThat(couch.replicaOf(pawn).numbers).containsExactly(2);

    couch.client().removeLocalPlayer(couch.client().controllers().get(1));
    world.run(Duration.ofSeconds(4));

    assertThat(pawn.isDestroyed()).isTrue();
    assertThat(couch.has(farAway)).isFalse();
    assertThat(couch.client().controllers()).hasSize(1);
  }

  @Test
  void destroyingOneLocalPlayersControllerLeavesTheOtherPlaying() {
    TestClient couch = world.join();
    couch.client().addLocalPlayer(Map.of(), new byte[0]);
    world.settle();

    couch.connection().controllers().get(1).destroy();
    world.settle();

    assertThat(couch.client().controllers()).hasSize(1);
    assertThat(couch.connection().controllers()).hasSize(1);
    assertThat(doorman.steps).containsOnlyOnce("logout KICKED");
  }
}
