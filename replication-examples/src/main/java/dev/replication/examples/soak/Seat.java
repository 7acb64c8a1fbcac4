package dev.replication.examples.soak;

import dev.replication.Actor;
import dev.replication.NetRole;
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

/** The checks on what one client sees. */
final class Seat {
  final int id;
  final Terminal client;
  final CallOrder fromServer;
  final CallOrder toServer;
  final Trouble trouble = new Trouble();

  // The server's view of this connection.
  final List<Player> players = new ArrayList<>();
  final Set<String> groups = new HashSet<>();

  /** How fast its players turn, in degrees a frame; at 0 they give no input. */
  int steering;

  Route route = Route.OPEN;

  private int wantedPlayers = 1;
  private final Chronicle chronicle;
  private final CallBook calls;
  private final Map<Long, Trail> trails = new HashMap<>();

  Seat(int id, boolean resumes, Game game, Terminal.Factory clients) {
    this.id = id;
    chronicle = game.chronicle;
    calls = game.calls;
    fromServer = new CallOrder(id);
    toServer = new CallOrder(id);
    client = clients.join(game, id, options(id, resumes), this::called);
  }

  /** A sorted map, because the order of the options shows in the bytes. */
  private static Map<String, String> options(int id, boolean resumes) {
    Map<String, String> options = new TreeMap<>(Map.of("seat", Integer.toString(id)));
    if (resumes) {
      options.put("resume", "");
    }
    return options;
  }

  void steerIfAhead() {
    if (client.things().stream().map(client::sightOf).anyMatch(Sight::ahead)) {
      client.steer(Duration.ofMillis(1), steering);
    }
  }

  void tick(Duration frame) {
    client.tick(frame, steering);
    for (long guid : client.things()) {
      Sight sight = client.sightOf(guid);
      if (sight.isTornOff()) {
        // It is this client's to end, and must have the very last state.
        trailOf(guid).check(sight, chronicle.latest(guid).flush, false);
        client.destroy(guid);
      } else if (!isUntouchedLevelThing(sight)) {
        trailOf(guid).check(sight, 0, false);
      }
    }
  }

  void toggleLevel() {
    client.toggleLevel();
    if (client.hasLevel()) {
      trails.values().forEach(Trail::startOver);
    }
  }

  /** Adds a second player or removes it, unless such a change is under way. */
  void toggleSplitScreen(boolean resumes) {
    if (client.controllers().size() == wantedPlayers
        && client.toggleSecondPlayer(options(id, resumes))) {
      wantedPlayers = 3 - wantedPlayers;
    }
  }

  boolean hasThePlayersItWants() {
    return players.size() == wantedPlayers;
  }

  /** Returns the first way in which this client is not yet where the model says it must end up. */
  Optional<String> shortfall(String map) {
    if (!fromServer.isPaid() || !toServer.isPaid()) {
      return Optional.of("a reliable call has not run");
    }
    Set<Long> seated = players.stream().map(Actor::netGuid).collect(Collectors.toSet());
    if (!hasThePlayersItWants() || !seated.equals(Set.copyOf(client.controllers()))) {
      return Optional.of("it has the wrong players");
    }
    if (!client.hasMap(map) || players.stream().anyMatch(player -> player.awaitsMap)) {
      return Optional.of("a change of map is unfinished");
    }
    Set<Long> permitted = new HashSet<>();
    for (Thing thing : chronicle.things()) {
      long guid = thing.netGuid();
      boolean owed = Relevancy.mustHold(this, thing, client.hasLevel());
      if (owed && !(client.holds(guid) && isCurrent(client.sightOf(guid), thing))) {
        return Optional.of(thing + " is missing or stale: " + chronicle.latest(guid));
      }
      if (owed || thing.inLevel) {
        permitted.add(guid);
      }
    }
    return client.things().stream()
        .filter(guid -> !permitted.contains(guid))
        .map(guid -> "Thing#" + guid + " should have left")
        .findFirst();
  }

  void forgetPast() {
    trails.keySet().removeIf(guid -> !client.holds(guid));
  }

  /** Such a thing may have been destroyed so long ago that the chronicle has forgotten it. */
  private boolean isUntouchedLevelThing(Sight sight) {
    return sight.inLevel()
        && !trails.containsKey(sight.guid())
        && sight.snapshot().equals(Snapshot.AS_CONSTRUCTED)
        && sight.guarded().stream().allMatch(value -> value == 0);
  }

  private boolean isCurrent(Sight sight, Thing thing) {
    if (sight.owned() != Relevancy.owns(this, thing)
        || (sight.role() == NetRole.AUTONOMOUS_PROXY) != Relevancy.controls(this, thing)
        || sight.ahead()) {
      return false;
    }
    Moment now = chronicle.latest(thing.netGuid());
    if (now.followers.contains(id) && !Trail.shows(now, sight.pose(), sight)) {
      return false;
    }
    return (thing.lastWriteWasQuiet && thing.sleepsFor(id))
        || (now.snapshot.looksLike(sight.snapshot(), client, now.gone)
            && Guarded.ALL.stream()
                .filter(field -> field.isReadable(thing, this))
                .allMatch(field -> sight.valueOf(field) == field.valueIn(thing)));
  }

  private void called(Sight target, int serial, long about) {
    Call call = calls.get(serial);
    fromServer.ran(call, about);
    trailOf(target.guid()).check(target, call.earliestFlush, true);
  }

  private Trail trailOf(long guid) {
    return trails.computeIfAbsent(guid, any -> new Trail(id, client, chronicle.oldest(guid)));
  }
}
