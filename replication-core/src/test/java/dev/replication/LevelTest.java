package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.testing.LinkConditions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;

class LevelTest extends Scenario {
  static class Lock extends ActorComponent {
    @Replicated int pins = 5;
  }

  static class Chest extends Actor {
    @Replicated @RepNotify boolean open;
    @Replicated final ReplicatedList<String> loot = new ReplicatedList<>(List.of("map"));
    @Replicated NetObject target;
    final Lock lock = addComponent(new Lock());
    final List<String> trace = new ArrayList<>();

    void onRepOpen() {
      trace.add("open " + open);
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

  static class Weather extends NetObject {
    @Replicated int rain;
  }

  static class Rock extends Actor {
    Rock() {
      setReplicates(false);
    }
  }

  static class Waypoint extends NetObject {}

  /** One end's objects of the level. */
  record Cave(Chest chest, Weather weather, Rock rock, Waypoint waypoint) {
    static Cave loadOn(NetDriver end) {
      Cave cave = new Cave(new Chest(), new Weather(), new Rock(), new Waypoint());
      end.loadLevel(
          "cave",
          Map.of(
              "chest",
              cave.chest,
              "weather",
              cave.weather,
              "rock",
              cave.rock,
              "waypoint",
              cave.waypoint));
      return cave;
    }
  }

  static final NetTypes TYPES = NetTypes.of(Chest.class, Lock.class, Weather.class);

  private Cave original;
  private Cave copy;

  private void startInCave(LinkConditions link) {
    start(TYPES, link);
    original = Cave.loadOn(server);
    copy = Cave.loadOn(alice.client());
    converge();
  }

  private Cave newcomersCave() {
    Cave cave = Cave.loadOn(world.startJoining(client -> {}).client());
    converge();
    return cave;
  }

  @OnEachLink
  void objectsAreBoundAndNeverSpawned(LinkConditions link) {
    startInCave(link);
    original.chest.open = true;
    original.chest.lock.pins = 1;
    original.weather.rain = 3;
    converge();

    assertThat(alice.client().actors(Chest.class)).containsExactly(copy.chest);
    assertThat(copy.chest.trace).containsExactly("begin", "open true");
    assertThat(copy.chest.loot).containsExactly("map");
    assertThat(copy.chest.lock.pins).isEqualTo(1);
    assertThat(copy.weather.rain).isEqualTo(3);
    assertThat(copy.rock.netGuid()).isEqualTo(original.rock.netGuid());
  }

  @OnEachLink
  void chestOpenedWhileThePlayerWasFarAwayIsOpenOnArrival(LinkConditions link) {
    startInCave(link);
    alice.controllerOnServer().setLocation(FAR_AWAY);
    world.run(Duration.ofSeconds(3));
    original.chest.open = true;
    original.chest.loot.clear();
    original.chest.addComponent(new Lock()).pins = 2;
    converge();
    assertThat(copy.chest.trace).containsExactly("begin");

    alice.controllerOnServer().setLocation(Vec3.ZERO);
    converge();

    assertThat(copy.chest.trace).containsExactly("begin", "open true");
    assertThat(copy.chest.loot).isEmpty();
    assertThat(copy.chest.netComponents(Lock.class))
        .extracting(lock -> lock.pins)
        .containsExactly(5, 2);
  }

  @OnEachLink
  void valuesThatWentBackToTheirDefaultsWhileAwayCatchUp(LinkConditions link) {
    startInCave(link);
    original.chest.open = true;
    original.chest.setLocation(5, 0, 0);
    original.chest.setOwner(original.rock);
    Lock extra = original.chest.addComponent(new Lock());
    converge();
    original.chest.setNetHidden(true);
    converge();
    original.chest.open = false;
    original.chest.setLocation(Vec3.ZERO);
    original.chest.setOwner(null);
    original.chest.removeComponent(extra);
    original.chest.setNetHidden(false);
    converge();

    assertThat(copy.chest.trace).containsExactly("begin", "open true", "open false");
    assertThat(copy.chest.location()).isEqualTo(Vec3.ZERO);
    assertThat(copy.chest.owner()).isNull();
    assertThat(copy.chest.netComponents(Lock.class)).containsExactly(copy.chest.lock);
  }

  @OnEachLink
  void stateComesOnlyWhileTheClientHasTheLevelLoaded(LinkConditions link) {
    startInCave(link);
    alice.client().unloadLevel("cave");
    original.chest.open = true;
    converge();
    assertThat(copy.chest.trace).containsExactly("begin", "end LEVEL_UNLOADED");
    assertThat(alice.client().actors(Chest.class)).isEmpty();

    Cave again = Cave.loadOn(alice.client());
    converge();

    assertThat(again.chest.trace).containsExactly("begin", "open true");
  }

  @OnEachLink
  void clientMayLoadBeforeTheServer(LinkConditions link) {
    start(TYPES, link);
    copy = Cave.loadOn(alice.client());
    world.settle();
    Cave.loadOn(server).chest.open = true;
    converge();

    assertThat(copy.chest.open).isTrue();
  }

  @OnEachLink
  void referencesToObjectsThatDoNotReplicateFollowTheLevel(LinkConditions link) {
    startInCave(link);
    Chest carried = server.spawn(new Chest());
    carried.target = original.rock;
    original.chest.target = original.waypoint;
    converge();
    assertThat(alice.replicaOf(carried).target).isSameAs(copy.rock);
    assertThat(copy.chest.target).isSameAs(copy.waypoint);

    alice.client().unloadLevel("cave");
    converge();
    assertThat(alice.replicaOf(carried).target).isNull();

    Cave again = Cave.loadOn(alice.client());
    converge();
    assertThat(alice.replicaOf(carried).target).isSameAs(again.rock);
  }

  @OnEachLink
  void destroyedObjectsAreDestroyedForLateJoinersAndThoseFarAway(LinkConditions link) {
    startInCave(link);
    alice.controllerOnServer().setLocation(FAR_AWAY);
    world.run(Duration.ofSeconds(3));
    original.chest.destroy();
    original.rock.destroy();

    for (Cave cave : List.of(copy, newcomersCave())) {
      assertThat(cave.chest.trace).containsExactly("begin", "end DESTROYED");
      assertThat(cave.rock.isDestroyed()).isTrue();
    }
  }

  @OnEachLink
  void removedComponentIsGoneForLateJoiners(LinkConditions link) {
    startInCave(link);
    original.chest.removeComponent(original.chest.lock);

    for (Cave cave : List.of(copy, newcomersCave())) {
      assertThat(cave.chest.netComponents(Lock.class)).isEmpty();
    }
  }

  @OnEachLink
  void unloadingOnTheServerEndsTheObjectsEverywhere(LinkConditions link) {
    startInCave(link);
    server.unloadLevel("cave");
    converge();

    assertThat(original.chest.trace).containsExactly("begin", "end LEVEL_UNLOADED");
    assertThat(copy.chest.trace).containsExactly("begin", "end LEVEL_UNLOADED");
    assertThat(alice.client().actors(Rock.class)).isEmpty();
  }

  @OnEachLink
  void bothEndsRestartALevelInTheSameFrame(LinkConditions link) {
    startInCave(link);
    original.chest.destroy();
    server.unloadLevel("cave");
    Cave restarted = Cave.loadOn(server);
    restarted.chest.open = true;
    alice.client().unloadLevel("cave");
    Cave again = Cave.loadOn(alice.client());
    converge();

    assertThat(again.chest.trace).containsExactly("begin", "open true");
    assertThat(restarted.chest.netGuid()).isNotEqualTo(original.chest.netGuid());
  }

  @OnEachLink
  void clientStreamsALevelInAndOutWhileItChanges(LinkConditions link) {
    startInCave(link);
    Random random = new Random(Worlds.SEED);
    for (int tick = 0; tick < 400; tick++) {
      original.chest.loot.add("coin " + tick);
      original.chest.lock.pins = tick;
      if (random.nextInt(8) == 0) {
        alice.client().unloadLevel("cave");
        copy = Cave.loadOn(alice.client());
      }
      if (random.nextInt(10) == 0) {
        original.chest.setNetHidden(!original.chest.isNetHidden());
      }
      world.tick();
      assertThat(copy.chest.lock.pins)
          .isEqualTo(copy.chest.loot.size() == 1 ? 5 : copy.chest.loot.size() - 2);
    }
    original.chest.setNetHidden(false);
    converge();

    assertThat(copy.chest.loot).hasSize(401);
  }

  @OnEachLink
  void differingNamesAndClassesAreReportedByName(LinkConditions link) {
    startCollectingErrors(TYPES, link);
    server.loadLevel("cave", Map.of("chest", new Chest(), "sky", new Weather()));
    alice.client().loadLevel("cave", Map.of("crate", new Chest(), "sky", new Chest()));
    converge();

    assertThat(errors).hasSize(2).allMatch(error -> error.contains("cave"));
    assertThat(errors.get(1)).contains("chest", "crate", "sky", "Weather");
  }

  @OnEachLink
  void changeOfMapKeepsPlayersAndSpawnedActors(LinkConditions link) {
    List<String> events = new ArrayList<>();
    start(
        Worlds.builder(TYPES, link)
            .server(
                end ->
                    end.gameMode(
                        new GameMode() {
                          @Override
                          public void playerLoadedMap(PlayerController player) {
                            events.add("loaded");
                          }
                        }))
            .clients(
                end ->
                    end.listener(
                        new NetClient.Listener() {
                          @Override
                          public CompletionStage<?> loadMap(NetClient client, String map) {
                            events.add("load " + map);
                            return CompletableFuture.completedFuture(null);
                          }
                        })));
    Chest carried = alice.replicaOf(spawnSettled(new Chest()));
    events.clear();
    server.changeMap("desert");
    converge();

    assertThat(events).containsExactly("load desert", "loaded");
    assertThat(carried.trace).containsExactly("begin");
  }

  @Test
  void misuseNamesTheLevel() {
    startInCave(LinkConditions.PERFECT);

    assertThatThrownBy(() -> Cave.loadOn(server)).hasMessageContainingAll("cave", "already loaded");
    assertThatThrownBy(() -> server.unloadLevel("cove")).hasMessageContaining("cove");
    assertThatThrownBy(() -> server.loadLevel("annex", Map.of("chest", original.chest)))
        .hasMessageContainingAll("annex", "chest");
    assertThatThrownBy(copy.chest::destroy).isInstanceOf(IllegalStateException.class);
  }

  @OnEachLink
  void levelUnloadedWhileItsLargeStateIsUnderWayLoadsAgain(LinkConditions link) {
    startInCave(link);
    for (int round = 0; round < 8; round++) {
      original.chest.loot.add(Integer.toString(round).repeat(8_000));
      world.run(Duration.ofMillis(50L * round));
      alice.client().unloadLevel("cave");
      copy = Cave.loadOn(alice.client());
    }
    converge();

    assertThat(copy.chest.loot).hasSize(9);
  }

  @OnEachLink
  void objectThatStopsReplicatingStaysAndCatchesUp(LinkConditions link) {
    startInCave(link);
    original.chest.setReplicates(false);
    original.chest.open = true;
    converge();
    assertThat(copy.chest.trace).containsExactly("begin");

    original.chest.setReplicates(true);
    converge();

    assertThat(copy.chest.trace).containsExactly("begin", "open true");
  }

  @OnEachLink
  void referenceToAComponentRemovedOutOfSightIsNull(LinkConditions link) {
    startInCave(link);
    Chest carried = server.spawn(new Chest());
    carried.target = original.chest.lock;
    original.chest.setNetHidden(true);
    converge();
    assertThat(alice.replicaOf(carried).target).isSameAs(copy.chest.lock);

    original.chest.removeComponent(original.chest.lock);
    converge();

    assertThat(alice.replicaOf(carried).target).isNull();
  }

  @OnEachLink
  void objectDestroyedAndLevelUnloadedInOneTickEndsOnce(LinkConditions link) {
    startInCave(link);
    original.chest.destroy();
    server.unloadLevel("cave");
    converge();

    assertThat(copy.chest.trace).hasSize(2);
    assertThat(alice.client().actors(Rock.class)).isEmpty();
  }

  @OnEachLink
  void serversValueReplacesOneThatOnlyTheClientsCopyWasGiven(LinkConditions link) {
    start(TYPES, link);
    Chest own = new Chest();
    own.open = true;
    own.setLocation(9, 9, 9);
    alice.client().loadLevel("shed", Map.of("chest", own));
    server.loadLevel("shed", Map.of("chest", new Chest()));
    converge();

    assertThat(own.trace).containsExactly("begin", "open false");
    assertThat(own.location()).isEqualTo(Vec3.ZERO);
  }

  @OnEachLink
  void objectsMayReferToEachOtherBeforeTheLoad(LinkConditions link) {
    start(TYPES, link);
    for (NetDriver end : List.of(alice.client(), server)) {
      Chest chest = new Chest();
      Rock rock = new Rock();
      chest.target = rock;
      chest.setAttachParent(rock);
      end.loadLevel("shed", Map.of("chest", chest, "rock", rock));
    }
    converge();

    Chest chest = alice.client().actors(Chest.class).get(0);
    assertThat(chest.target).isSameAs(chest.attachParent()).isInstanceOf(Rock.class);
  }

  @OnEachLink
  void restartingAMapEndsItsOldLevelBeforeClientsAreAskedToLoadIt(LinkConditions link) {
    List<Cave> loads = new ArrayList<>();
    NetClient.Listener loader =
        new NetClient.Listener() {
          @Override
          public CompletionStage<?> loadMap(NetClient client, String map) {
            loads.add(Cave.loadOn(client));
            return CompletableFuture.completedFuture(null);
          }
        };
    start(
        Worlds.builder(TYPES, link)
            .server(end -> end.map("cave"))
            .clients(end -> end.listener(loader)));
    Cave.loadOn(server);
    converge();

    server.unloadLevel("cave");
    Cave.loadOn(server).chest.open = true;
    server.changeMap("cave");
    converge();

    assertThat(loads).hasSize(2);
    assertThat(loads.get(0).chest.trace).containsExactly("begin", "end LEVEL_UNLOADED");
    assertThat(loads.get(1).chest.open).isTrue();
  }
}
