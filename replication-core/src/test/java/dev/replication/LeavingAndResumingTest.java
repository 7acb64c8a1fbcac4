package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What a logout destroys, and how a player comes back. */
class LeavingAndResumingTest {
  private final Doorman doorman = new Doorman();
  private final TestWorld world =
      Worlds.builder(Radio.TYPES, Worlds.LOSSY).server(server -> server.gameMode(doorman)).build();
  private final TestClient alice = world.join();
  private final PlayerController player = alice.controllerOnServer();

  @AfterEach
  void close() {
    world.close();
  }

  private void leave() {
    doorman.steps.clear();
    alice.client().close();
    world.runUntil(() -> !doorman.steps.isEmpty());
  }

  private Radio spawnOwnedBy(Actor owner) {
    Radio radio = world.server().spawn(new Radio());
    radio.setOwner(owner);
    return radio;
  }

  @Test
  void logoutDestroysAllThatIsOwnedExceptWhatIsKeptAndWhatThatOwns() {
    Radio pawn = spawnOwnedBy(player);
    spawnOwnedBy(pawn);
    Radio house = spawnOwnedBy(pawn);
    house.setKeptOnLogout(true);
    Radio furniture = spawnOwnedBy(house);
    Radio gift = spawnOwnedBy(player);
    doorman.onLogout =
        leaving -> {
          assertThat(pawn.isDestroyed()).isFalse();
          gift.setOwner(null);
        };

    leave();

    assertThat(world.server().actors(Actor.class))
        .containsExactlyInAnyOrder(house, furniture, gift);
    assertThat(house.owner()).isNull();
    assertThat(furniture.owner()).isSameAs(house);
  }

  @Test
  void keptPlayerResumesWithItsPawnAndSecretsButNotItsGroups() {
    Radio pawn = world.server().spawn(new Radio());
    pawn.setNetCondition("station", RepCondition.OWNER_ONLY);
    pawn.station = 7;
    player.possess(pawn);
    Radio teamOnly = world.server().spawn(new Radio());
    teamOnly.setNetGroup("red");
    alice.connection().joinGroup("red");
    doorman.onLogout = leaving -> leaving.setKeptOnLogout(true);
    world.settle();
    leave();
    assertThat(pawn.owningConnection()).isEmpty();

    doorman.onLogin = request -> player;
    TestClient again = world.join();
    world.settle();
    Radio replica = again.replicaOf(pawn);
    replica.rpc(replica::toServer, 1);
    world.settle();

    assertThat(again.client().controller().pawn()).isSameAs(replica);
    assertThat(replica.netRole()).isEqualTo(NetRole.AUTONOMOUS_PROXY);
    assertThat(replica.station).isEqualTo(7);
    assertThat(pawn.numbers).containsExactly(1);
    assertThat(again.has(teamOnly)).isFalse();
  }

  @Test
  void secondLoginReplacesTheOldConnectionWithoutALogout() {
    Radio pawn = spawnOwnedBy(player);
    doorman.steps.clear();
    doorman.onLogin = request -> player;
    doorman.onPostLogin = resumed -> pawn.rpc(pawn::toOwner, 1);

    TestClient again = world.join();
    world.settle();

    assertThat(alice.client().disconnectReason().orElseThrow().cause())
        .isEqualTo(Disconnect.Cause.REPLACED);
    assertThat(doorman.steps).containsExactly("preLogin", "login", "postLogin");
    assertThat(again.replicaOf(pawn).numbers).containsExactly(1);
    assertThat(world.server().connections()).containsExactly(again.connection());
    world.assertConverged();
  }

  @Test
  void destroyingAControllerEndsItsConnection() {
    player.destroy();
    world.runUntil(() -> alice.client().disconnectReason().isPresent());

    assertThat(alice.client().disconnectReason().orElseThrow().cause())
        .isEqualTo(Disconnect.Cause.KICKED);
    assertThat(doorman.steps).containsOnlyOnce("logout KICKED");
  }

  @Test
  void destroyingAControllerAlsoEndsWhatItOwnedAtTheLogout() {
    Radio pawn = spawnOwnedBy(player);
    player.destroy();
    world.settle();

    assertThat(pawn.isDestroyed()).isTrue();
  }

  @Test
  void silenceEndsBothEndsWithACause() {
    alice.link().setConditions(LinkConditions.PERFECT.withLoss(1));
    world.run(Duration.ofSeconds(13));
    assertThat(alice.client().isConnected()).isTrue();
    world.run(Duration.ofSeconds(3));

    assertThat(alice.client().disconnectReason().orElseThrow().cause())
        .isEqualTo(Disconnect.Cause.TIMED_OUT);
    assertThat(doorman.steps).containsOnlyOnce("logout TIMED_OUT");
  }
}
