package dev.replication.examples.guide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Disconnect;
import dev.replication.NetClient;
import dev.replication.NetMode;
import dev.replication.NetServer;
import dev.replication.netty.UdpTransport;
import dev.replication.testing.SimulatedNetwork;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Plays the guide's game, and checks what the guide says of it. */
class GuideTest {
  private final SimulatedNetwork network = new SimulatedNetwork(1);
  private final NetServer server = Hunt.serve(network.serverTransport());
  private final List<NetClient> clients = new ArrayList<>();

  @AfterEach
  void close() {
    clients.forEach(NetClient::close);
    server.close();
  }

  @Test
  void everyoneSeesTheChestOpenAndOnlyItsFinderSeesTheLoot() {
    NetClient alice = join("Alice");
    NetClient bob = join("Bob");

    emptyTheChest(alice);

    assertThat(hunter(alice, "Alice").gold).isEqualTo(50);
    assertThat(hunter(alice, "Alice").backpack.loot).hasSize(1);
    assertThat(hunter(bob, "Alice").gold).isZero();
    assertThat(hunter(bob, "Alice").backpack.loot).isEmpty();
    assertThat(hunter(bob, "Alice").animation).isEqualTo("cheer");
    assertThat(chest(bob).sprite).isEqualTo("open");
    assertThat(chest(bob).finder).isSameAs(hunter(bob, "Alice"));
  }

  @Test
  void serverAnswersWithTheHuntersWorth() {
    NetClient alice = join("Alice");
    emptyTheChest(alice);

    var worth = hunter(alice, "Alice").askForWorth();
    play();

    assertThat(worth).isCompletedWithValue(60);
  }

  @Test
  void lateJoinerGetsTheFieldsAndNotTheMulticast() {
    emptyTheChest(join("Alice"));

    NetClient bob = join("Bob");

    assertThat(chest(bob).sprite).isEqualTo("open");
    assertThat(hunter(bob, "Alice").animation).isEqualTo("idle");
  }

  @Test
  void referenceToAHunterWhoLeftReadsNull() {
    NetClient alice = join("Alice");
    NetClient bob = join("Bob");
    emptyTheChest(alice);

    alice.close();
    play();

    assertThat(chest(bob).finder).isNull();
  }

  @Test
  void chestOutOfReachGetsAHint() {
    NetClient alice = join("Alice");

    hunter(alice, "Alice").click(chest(alice));
    play();

    assertThat(hunter(alice, "Alice").hint).contains("nothing to open");
    assertThat(chest(alice).open).isFalse();
  }

  @Test
  void blankNameIsRefusedAndALongStepIsRejected() {
    NetClient nameless = join(" ");
    NetClient alice = join("Alice");
    Hunter hunter = hunter(alice, "Alice");

    hunter.rpc(hunter::walk, 100f, 0f);
    play();

    assertThat(nameless.disconnectReason().map(Disconnect::cause))
        .contains(Disconnect.Cause.LOGIN_REFUSED);
    assertThat(alice.disconnectReason().map(Disconnect::cause))
        .contains(Disconnect.Cause.RPC_REJECTED);
  }

  @Test
  void sailingBringsANewLevelAndKeepsTheHunters() {
    NetClient alice = join("Alice");
    emptyTheChest(alice);

    Islands.sailTo(server, "beach");
    play();
    assertThat(chest(alice).open).isFalse();
    emptyTheChest(alice);
    Islands.sailTo(server, "cave");
    play();

    assertThat(chest(alice).location().x()).isEqualTo(30);
    assertThat(hunter(alice, "Alice").gold).isEqualTo(100);
  }

  @Test
  void guestOnASplitScreenHasAHunterOnTheSameConnection() {
    NetClient alice = join("Alice");

    Hunt.shareScreen(alice);
    play();

    assertThat(server.connections()).hasSize(1);
    assertThat(alice.controllers()).hasSize(2);
    assertThat(hunter(alice, "Guest").isLocallyOwned()).isTrue();
  }

  @Test
  @Timeout(60)
  void hostPlaysAsAnOrdinaryClient() throws InterruptedException {
    List<NetMode> modes = new ArrayList<>();

    Hunt.host(
        UdpTransport.bind(new InetSocketAddress("127.0.0.1", 0)),
        client -> {
          if (client.isConnected()) {
            modes.add(hunter(client, "Host").netDriver().netMode());
            client.close();
          }
        });

    assertThat(modes).containsExactly(NetMode.CLIENT);
  }

  private NetClient join(String name) {
    NetClient client = Hunt.join(name, network.newLink());
    clients.add(client);
    play();
    return client;
  }

  private void emptyTheChest(NetClient alice) {
    hunter(alice, "Alice").pressRight();
    hunter(alice, "Alice").click(chest(alice));
    play();
  }

  private void play() {
    for (int frame = 0; frame < 60; frame++) {
      network.advance(Duration.ofMillis(16));
      server.tickFlush();
      clients.forEach(NetClient::tickFlush);
    }
  }

  private static Hunter hunter(NetClient client, String name) {
    return client.actors(Hunter.class).stream()
        .filter(hunter -> hunter.name.equals(name))
        .findFirst()
        .orElseThrow();
  }

  private static Chest chest(NetClient client) {
    assertThat(client.actors(Chest.class)).hasSize(1);
    return client.actors(Chest.class).get(0);
  }
}
