package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A reliable call on a component runs, on the state it was made on, before the component ends. */
class ComponentCallTest extends Scenario {
  private static final NetTypes TYPES = NetTypes.of(Ship.class, Hull.class, Fuse.class);
  private static final int ROUNDS = 16;

  static class Ship extends Actor {
    final List<String> log = new ArrayList<>();
  }

  static class Hull extends ActorComponent {}

  static class Fuse extends ActorComponent {
    @Replicated int heat;
    private List<String> log;

    @Override
    protected void beginPlay() {
      log = ((Ship) actor()).log;
      log.add("begin");
    }

    @MulticastRpc
    void blow() {
      log.add("blow at " + heat);
    }

    @ClientRpc
    void warn() {
      log.add("warn at " + heat);
    }

    @Override
    protected void endPlay(EndPlayReason reason) {
      log.add("end " + reason);
    }
  }

  enum Ending {
    REMOVED,
    PARENT_REMOVED,
    ACTOR_DESTROYED,
    REMOVED_AND_ACTOR_DESTROYED;

    void apply(Ship ship, Hull hull, Fuse fuse) {
      switch (this) {
        case REMOVED -> hull.removeComponent(fuse);
        case PARENT_REMOVED -> ship.removeComponent(hull);
        case ACTOR_DESTROYED -> ship.destroy();
        case REMOVED_AND_ACTOR_DESTROYED -> {
          hull.removeComponent(fuse);
          ship.destroy();
        }
      }
    }
  }

  @TempDir Path folder;

  static Stream<Arguments> endingsOnEachLink() {
    return Stream.of(Ending.values())
        .flatMap(ending -> Worlds.links().map(link -> Arguments.of(ending, link)));
  }

  @ParameterizedTest(name = "{0}, {1}")
  @MethodSource("endingsOnEachLink")
  void ownerAndOnlookerRunTheirCallsFirst(Ending ending, LinkConditions link) {
    List<Ship> ofOwner = new ArrayList<>();
    List<Ship> ofOnlooker = new ArrayList<>();
    start(TYPES, link);
    TestClient owner = world.join(client -> client.listener(collectInto(ofOwner)));
    world.join(client -> client.listener(collectInto(ofOnlooker)));

    blowFuses(
        ending,
        (ship, fuse) -> {
          ship.setOwner(owner.controllerOnServer());
          fuse.rpc(fuse::warn);
        });

    assertEachLogged(ofOwner, "begin", "warn at 9", "blow at 9", "end DESTROYED");
    assertEachLogged(ofOnlooker, "begin", "blow at 9", "end DESTROYED");
  }

  @ParameterizedTest
  @EnumSource
  void replayRunsTheCallFirst(Ending ending) throws IOException {
    Path file = folder.resolve("fuses.replay");
    start(TYPES, LinkConditions.PERFECT);
    Recording recording = server.record(file);
    blowFuses(ending, (ship, fuse) -> {});
    recording.close();

    // Frame by frame, and then with many frames in one tick.
    for (Duration step : List.of(Duration.ofMillis(30), Duration.ofSeconds(1))) {
      List<Ship> seen = new ArrayList<>();
      Replay replay = Replay.open(file);
      replay.setPaused(true);
      try (NetClient viewer =
          NetDriver.client(TYPES)
              .listener(collectInto(seen))
              .onError(error -> errors.add(error.getMessage()))
              .play(replay)) {
        viewer.tickFlush();
        for (long left = replay.duration().dividedBy(step); left >= 0; left--) {
          replay.advance(step);
          viewer.tickFlush();
        }
        assertEachLogged(seen, "begin", "blow at 9", "end DESTROYED");
        assertThat(errors).isEmpty();
      }
    }
  }

  /** Tries each of 0 to 3 ticks from the adding to the call with each from the call to the end. */
  private void blowFuses(Ending ending, BiConsumer<Ship, Fuse> beforeBlowing) {
    List<Ship> ships = Stream.generate(() -> server.spawn(new Ship())).limit(ROUNDS).toList();
    converge();
    for (int round = 0; round < ROUNDS; round++) {
      Ship ship = ships.get(round);
      Hull hull = ship.addComponent(new Hull());
      Fuse fuse = hull.addComponent(new Fuse());
      tick(round / 4);
      fuse.heat = 9;
      beforeBlowing.accept(ship, fuse);
      fuse.rpc(fuse::blow);
      tick(round % 4);
      ending.apply(ship, hull, fuse);
    }
    converge();
  }

  private void tick(int count) {
    IntStream.range(0, count).forEach(tick -> world.tick());
  }

  private static void assertEachLogged(List<Ship> ships, String... events) {
    assertThat(ships).extracting(ship -> ship.log).hasSize(ROUNDS).containsOnly(List.of(events));
  }

  private static NetClient.Listener collectInto(List<Ship> ships) {
    return new NetClient.Listener() {
      @Override
      public void actorAppeared(NetClient client, Actor actor) {
        if (actor instanceof Ship ship) {
          ships.add(ship);
        }
      }
    };
  }
}
