package dev.replication.examples.soak;

import dev.replication.Actor;
import dev.replication.NetClient;
import dev.replication.NetRole;
import dev.replication.PlayerController;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One client, and the checks on what it sees. */
final class Seat {
  final int id;
  final TestClient end;
  final NetClient client;
  final Witness witness;
  final CallOrder fromServer;
  final CallOrder toServer;
  final Trouble trouble = new Trouble();
  final MapLoader maps = new MapLoader();

  // The server's view of this connection.
  final List<Player> players = new ArrayList<>();
  final Set<String> groups = new HashSet<>();

  /** How fast its players turn, in degrees a frame; at 0 they give no input. */
  int steering;

  Route route = Route.OPEN;

  private int wantedPlayers = 1;
  private int lastInput;
  private final Chronicle chronicle;
  private final CallBook calls;
  private final Map<Long, Trail> trails = new HashMap<>();
  private @Nullable Keep keep;

  Seat(int id, boolean resumes, TestWorld world, Chronicle chronicle, CallBook calls) {
    this.id = id;
    end =
        world.startJoining(builder -> options(id, resumes).forEach(builder.listener(maps)::option));
    this.chronicle = chronicle;
    this.calls = calls;
    client = end.client();
    witness = Witness.watch(client, this::called);
    fromServer = new CallOrder(id);
    toServer = new CallOrder(id);
  }

  /** A sorted map, because the order of the options shows in the bytes. */
  private static Map<String, String> options(int id, boolean resumes) {
    Map<String, String> options = new TreeMap<>(Map.of("seat", Integer.toString(id)));
    if (resumes) {
      options.put("resume", "");
    }
    return options;
  }

  /** Gives one input to each runner that this client controls. */
  private void steer(Duration frame) {
    for (PlayerController player : client.controllers()) {
      if (player.pawn() instanceof Runner runner && !runner.hasAuthority()) {
        lastInput++;
        runner.moves.submit(new Runner.Move(id, lastInput, lastInput * steering % 360), frame);
      }
    }
  }

  void steerIfAhead() {
    if (client.actors(Runner.class).stream().anyMatch(runner -> runner.ahead)) {
      steer(Duration.ofMillis(1));
    }
  }

  void tick(Duration frame) {
    maps.tick();
    client.tickDispatch();
    if (steering != 0) {
      steer(frame);
    }
    client.tickFlush();
    Violation.unless(
        client.disconnectReason().isEmpty(), "seat %s lost: %s", id, client.disconnectReason());
    for (Thing replica : replicas()) {
      if (replica.hasAuthority()) {
        // Torn off, so it is this client's to end, and must have the very last state.
        trailOf(replica).check(replica, chronicle.latest(replica.netGuid()).flush, false);
        replica.destroy();
      } else if (!isUntouchedLevelThing(replica)) {
        trailOf(replica).check(replica, 0, false);
      }
    }
  }

  /** Returns the things that stand for one of the server's. */
  List<Thing> replicas() {
    return client.actors(Thing.class).stream().filter(thing -> thing.netGuid() > 0).toList();
  }

  void toggleLevel() {
    if (hasLevel()) {
      client.unloadLevel(Keep.NAME);
    } else {
      keep = new Keep(client);
      trails.values().forEach(Trail::startOver);
    }
  }

  private boolean hasLevel() {
    return keep != null && keep.isLoaded();
  }

  /** Adds a second player, or removes it. */
  void toggleSplitScreen(boolean resumes) {
    List<PlayerController> local = client.controllers();
    if (local.size() != wantedPlayers) {
      return; // A change is under way.
    }
    if (wantedPlayers == 1) {
      client.addLocalPlayer(options(id, resumes), new byte[0]);
    } else {
      client.removeLocalPlayer(local.get(1));
    }
    wantedPlayers = 3 - wantedPlayers;
  }

  boolean hasThePlayersItWants() {
    return players.size() == wantedPlayers;
  }

  /** Returns the first way in which this client is not yet where the model says it must end up. */
  Optional<String> shortfall(String map) {
    if (!fromServer.isPaid() || !toServer.isPaid()) {
      return Optional.of("a reliable call has not run");
    }
    if (!hasThePlayersItWants() || !guidsOf(players).equals(guidsOf(client.controllers()))) {
      return Optional.of("it has the wrong players");
    }
    if (!maps.has(map) || players.stream().anyMatch(player -> player.awaitsMap)) {
      return Optional.of("a change of map is unfinished");
    }
    Set<Long> permitted = new HashSet<>();
    for (Thing thing : chronicle.things()) {
      boolean owed = Relevancy.mustHold(this, thing, hasLevel());
      if (owed && !(end.has(thing) && isCurrent(end.replicaOf(thing), thing))) {
        return Optional.of(thing + " is missing or stale: " + chronicle.latest(thing.netGuid()));
      }
      if (owed || thing.inLevel) {
        permitted.add(thing.netGuid());
      }
    }
    return replicas().stream()
        .filter(replica -> !permitted.contains(replica.netGuid()))
        .map(replica -> replica + " should have left")
        .findFirst();
  }

  void forgetPast() {
    trails.keySet().removeIf(guid -> client.find(guid).isEmpty());
  }

  /** Such a thing may have been destroyed so long ago that the chronicle has forgotten it. */
  private boolean isUntouchedLevelThing(Thing replica) {
    return replica.inLevel
        && !trails.containsKey(replica.netGuid())
        && Snapshot.of(replica).equals(Snapshot.AS_CONSTRUCTED)
        && Guarded.ALL.stream().allMatch(field -> field.valueIn(replica) == 0);
  }

  private boolean isCurrent(Thing replica, Thing thing) {
    if (replica.isLocallyOwned() != Relevancy.owns(this, thing)
        || (replica.netRole() == NetRole.AUTONOMOUS_PROXY) != Relevancy.controls(this, thing)
        || (replica instanceof Runner runner && runner.ahead)) {
      return false;
    }
    Moment now = chronicle.latest(thing.netGuid());
    if (now.followers.contains(id) && !Trail.shows(now, Pose.of(replica), replica)) {
      return false;
    }
    return (thing.lastWriteWasQuiet && thing.sleepsFor(id))
        || (now.snapshot.looksLike(Snapshot.of(replica), client, now.gone)
            && Guarded.ALL.stream()
                .filter(field -> field.isReadable(thing, this))
                .allMatch(field -> field.valueIn(replica) == field.valueIn(thing)));
  }

  private static Set<Long> guidsOf(List<? extends Actor> actors) {
    return actors.stream().map(Actor::netGuid).collect(Collectors.toSet());
  }

  private void called(Actor target, int serial, @Nullable Thing about) {
    Call call = calls.get(serial);
    fromServer.ran(call, about);
    Thing replica = (Thing) target;
    trailOf(replica).check(replica, call.earliestFlush, true);
  }

  private Trail trailOf(Thing replica) {
    return trails.computeIfAbsent(
        replica.netGuid(), guid -> new Trail(id, client, chronicle.oldest(guid)));
  }
}
