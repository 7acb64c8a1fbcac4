package dev.replication.examples.soak;

import dev.replication.Actor;
import dev.replication.NetClient;
import dev.replication.testing.TestClient;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
  private final Chronicle chronicle;
  private final CallBook calls;
  private final Map<Long, Trail> trails = new HashMap<>();
  private @Nullable Keep keep;

  Seat(int id, TestClient end, Chronicle chronicle, CallBook calls) {
    this.id = id;
    this.end = end;
    this.chronicle = chronicle;
    this.calls = calls;
    client = end.client();
    witness = Witness.watch(client, this::called);
    fromServer = new CallOrder(id);
    toServer = new CallOrder(id);
  }

  void tick() {
    client.tickFlush();
    Violation.unless(
        client.disconnectReason().isEmpty(), "seat %s lost: %s", id, client.disconnectReason());
    for (Thing replica : replicas()) {
      if (replica.hasAuthority()) {
        // Torn off, so it is this client's to end, and must have the very last state.
        trailOf(replica).check(replica, chronicle.latest(replica.netGuid()).flush);
        replica.destroy();
      } else if (!isUntouchedLevelThing(replica)) {
        trailOf(replica).check(replica, 0);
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

  /** Returns the first way in which this client is not yet where the model says it must end up. */
  Optional<String> shortfall(Player player) {
    if (!fromServer.isPaid() || !toServer.isPaid()) {
      return Optional.of("a reliable call has not run");
    }
    Set<Long> permitted = new HashSet<>();
    for (Thing thing : chronicle.things()) {
      boolean owed = Relevancy.mustHold(player, thing) && (hasLevel() || !thing.inLevel);
      if (owed && !(end.has(thing) && isCurrent(end.replicaOf(thing), thing, player))) {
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

  private boolean isCurrent(Thing replica, Thing thing, Player player) {
    Moment now = chronicle.latest(thing.netGuid());
    return now.snapshot.looksLike(Snapshot.of(replica), client, now.gone)
        && replica.isLocallyOwned() == Relevancy.owns(player, thing)
        && Guarded.ALL.stream()
            .filter(field -> field.isReadable(thing, player))
            .allMatch(field -> field.valueIn(replica) == field.valueIn(thing));
  }

  private void called(Actor target, int serial, @Nullable Thing about) {
    Call call = calls.get(serial);
    fromServer.ran(call, about);
    Thing replica = (Thing) target;
    trailOf(replica).check(replica, call.earliestFlush);
  }

  private Trail trailOf(Thing replica) {
    return trails.computeIfAbsent(
        replica.netGuid(), guid -> new Trail(id, client, chronicle.oldest(guid)));
  }
}
