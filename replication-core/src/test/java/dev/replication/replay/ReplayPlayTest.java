package dev.replication.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.replication.Actor;
import dev.replication.EndPlayReason;
import dev.replication.Interpolation;
import dev.replication.MulticastRpc;
import dev.replication.NetClient;
import dev.replication.NetDormancy;
import dev.replication.NetDriver;
import dev.replication.NetRole;
import dev.replication.NetServer;
import dev.replication.NetTypes;
import dev.replication.Pawn;
import dev.replication.PlayerController;
import dev.replication.Recording;
import dev.replication.RepCondition;
import dev.replication.Replay;
import dev.replication.Replicated;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a recording holds, and what the game hears when it plays. */
class ReplayPlayTest {
  private static final NetTypes TYPES = NetTypes.of(Hero.class, Chest.class);

  static class Hero extends Pawn {
    @Replicated int health = 100;

    @Replicated(condition = RepCondition.OWNER_ONLY)
    int ammo;

    @Replicated(condition = RepCondition.REPLAY_ONLY)
    int aim;

    @Replicated(condition = RepCondition.SKIP_REPLAY)
    int ping;

    @Replicated(condition = RepCondition.INITIAL_ONLY)
    int born;

    final List<String> heard = new ArrayList<>();

    @MulticastRpc
    void shout(String text, @Nullable Hero at) {
      heard.add(text + " with " + health + (at == null ? "" : " at " + at.health));
    }

    @Override
    protected void endPlay(EndPlayReason reason) {
      heard.add(reason.name());
    }
  }

  static class Chest extends Actor {
    @Replicated boolean open;
    int lives;

    Chest() {
      setDormancy(NetDormancy.INITIAL);
    }

    @Override
    protected void beginPlay() {
      lives++;
    }
  }

  @TempDir Path folder;
  private final TestWorld world = Spectator.world(TYPES).build();
  private final NetServer server = world.server();
  private Recording recording;

  @BeforeEach
  void startRecording() throws IOException {
    recording = server.record(folder.resolve("game.replay"));
  }

  @AfterEach
  void closeWorld() {
    world.close();
  }

  @Test
  void theReplayConditionsApplyAndControllersStayOut() throws IOException {
    TestClient player = world.join();
    Hero hero = server.spawn(new Hero());
    player.controllerOnServer().possess(hero);
    hero.setCullDistance(0);
    hero.ammo = hero.aim = hero.ping = hero.born = 7;
    world.tick();
    hero.born = 8;
    run(300);

    try (Spectator viewer = watch()) {
      viewer.seek(1_000);
      Hero seen = viewer.only(Hero.class);
      assertThat(List.of(seen.ammo, seen.aim, seen.ping, seen.born)).containsExactly(0, 7, 0, 7);
      assertThat(seen.netRole()).isEqualTo(NetRole.SIMULATED_PROXY);
      assertThat(viewer.client.actors(PlayerController.class)).isEmpty();
      assertThat(viewer.client.serverTime()).isEqualTo(server.serverTime());
    }
    assertThat(player.replicaOf(hero).aim).isZero();
  }

  @Test
  void aMulticastFindsItsStateAndArgumentsAndRunsBeforeTheEnd() throws IOException {
    Hero hero = server.spawn(new Hero());
    world.tick();
    hero.health = 0;
    hero.rpc(hero::shout, "argh", server.spawn(new Hero()));
    hero.destroy();
    world.tick();

    try (Spectator viewer = watch()) {
      viewer.play(0);
      Hero seen = viewer.only(Hero.class);
      viewer.play(1);
      assertThat(seen.heard).containsExactly("argh with 0 at 100", "DESTROYED");
    }
  }

  @Test
  void aSeekRunsNoMulticastAndMakesReplicasAnew() throws IOException {
    Hero hero = server.spawn(new Hero());
    world.tick();
    hero.rpc(hero::shout, "hey", null);
    run(2);

    try (Spectator viewer = watch()) {
      viewer.play(0);
      Hero before = viewer.only(Hero.class);
      viewer.seek(2);
      assertThat(before.heard).containsExactly("IRRELEVANT");
      assertThat(viewer.only(Hero.class).heard).isEmpty();
    }
  }

  @Test
  void aTornOffActorBecomesTheClientsOwnUntilASeek() throws IOException {
    Hero hero = server.spawn(new Hero());
    world.tick();
    hero.health = 1;
    hero.tearOff();
    run(2);

    try (Spectator viewer = watch()) {
      viewer.play(2);
      assertThat(viewer.only(Hero.class).hasAuthority()).isTrue();
      assertThat(viewer.only(Hero.class).health).isEqualTo(1);
      viewer.seek(0);
      assertThat(viewer.only(Hero.class).hasAuthority()).isFalse();
      assertThat(viewer.only(Hero.class).health).isEqualTo(100);
    }
  }

  @Test
  void goingBackClosesAndRevivesALevelsChest() throws IOException {
    Chest chest = new Chest();
    server.loadLevel("vault", Map.of("chest", chest));
    world.tick();
    chest.open = true;
    chest.flushDormancy();
    world.tick();
    chest.tearOff();
    world.tick();

    try (Spectator viewer = watch()) {
      Chest seen = new Chest();
      viewer.play(1);
      viewer.client.loadLevel("vault", Map.of("chest", seen, "newer", new Hero()));
      viewer.play(0);
      assertThat(seen.open).isTrue();
      viewer.seek(0);
      assertThat(seen.open).isFalse();
      viewer.play(2);
      assertThat(seen.hasAuthority()).isTrue();
      viewer.seek(2);
      assertThat(viewer.client.actors(Chest.class)).isEmpty();
      viewer.seek(0);
      assertThat(viewer.only(Chest.class)).isSameAs(seen);
      assertThat(List.of(seen.open, seen.hasAuthority())).containsOnly(false);
      assertThat(seen.lives).isEqualTo(2);
      assertThat(viewer.errors).isEmpty();
    }
  }

  @Test
  void playingWaitsForEachMap() throws IOException {
    server.changeMap("town");
    Hero hero = server.spawn(new Hero());
    run(2);
    server.changeMap("cave");
    world.tick();
    hero.health = 5;
    world.tick();
    recording.close();
    List<String> maps = new ArrayList<>();
    CompletableFuture<Void> cave = new CompletableFuture<>();
    NetClient.Listener listener =
        new NetClient.Listener() {
          @Override
          public CompletionStage<?> loadMap(NetClient client, String map) {
            maps.add(map);
            return map.equals("cave") ? cave : CompletableFuture.completedFuture(null);
          }
        };

    try (Spectator viewer =
        new Spectator(TYPES, Replay.open(folder.resolve("game.replay")), listener)) {
      viewer.play(3);
      assertThat(viewer.only(Hero.class).health).isEqualTo(100);
      cave.complete(null);
      viewer.play(0);
      assertThat(viewer.only(Hero.class).health).isEqualTo(5);
      viewer.seek(0);
      assertThat(maps).containsExactly("town", "cave", "town");
    }
  }

  @Test
  void itFollowsRealTimeAtItsSpeedUnlessPaused() throws IOException, InterruptedException {
    run(2_000);

    try (Spectator viewer = watch()) {
      viewer.replay.setSpeed(1e9);
      tickTwice(viewer);
      assertThat(viewer.replay.position()).isZero();
      viewer.replay.setPaused(false);
      tickTwice(viewer);
      assertThat(viewer.replay.position()).isEqualTo(viewer.replay.duration());
      assertThatThrownBy(() -> viewer.replay.setSpeed(0)).hasMessageContaining("setPaused");
      assertThatThrownBy(() -> NetDriver.client(TYPES).play(viewer.replay))
          .hasMessageContaining("already given");
    }
  }

  @Test
  void interpolationGlidesBetweenFramesRestsWhilePausedAndFollowsSeeks() throws IOException {
    Hero hero = server.spawn(new Hero());
    for (int frame = 0; frame < 400; frame++) {
      hero.setLocation(10 * frame, 0, 0);
      world.tick();
    }

    try (Spectator viewer = watch()) {
      Interpolation smooth = Interpolation.of(viewer.client);
      for (int start : new int[] {0, 300, 100}) {
        viewer.seek(start);
        double x = smooth.location(viewer.only(Hero.class)).x();
        assertThat(x).isEqualTo(10.0 * start);
        for (int step = 0; step < 200; step++) {
          viewer.replay.advance(Duration.ofMillis(5));
          viewer.client.tickFlush();
          double next = smooth.location(viewer.only(Hero.class)).x();
          assertThat(next - x).isCloseTo(1, within(step < 40 ? 1.0 : 0.2));
          x = next;
        }
        viewer.play(0);
        assertThat(smooth.location(viewer.only(Hero.class)).x()).isEqualTo(x);
      }
    }
  }

  private static void tickTwice(Spectator viewer) throws InterruptedException {
    viewer.client.tickFlush();
    Thread.sleep(2);
    viewer.client.tickFlush();
  }

  private void run(int frames) {
    world.run(Spectator.FRAME.multipliedBy(frames));
  }

  private Spectator watch() throws IOException {
    recording.close();
    return new Spectator(TYPES, Replay.open(folder.resolve("game.replay")));
  }
}
