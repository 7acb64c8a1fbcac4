package dev.replication.internal.smooth;

import dev.replication.EndPlayReason;
import dev.replication.Vec3;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Lifecycle;
import dev.replication.internal.world.Link;
import dev.replication.internal.world.Ownership;
import dev.replication.internal.world.Placement;
import dev.replication.internal.world.Relations;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A client's spawns. Each is a replica ahead of its time. The server's actor names the step that
 * made it, so when that arrives it takes over the very object and no twin is built.
 */
final class PredictedSpawns extends Spawns {
  private record Key(long input, long ordinal) {}

  private static final class Entry {
    final ActorState actor;
    final long spawnedNanos;

    /** Whether the latest run of its step has spawned it. */
    boolean confirmed = true;

    Entry(ActorState actor, long spawnedNanos) {
      this.actor = actor;
      this.spawnedNanos = spawnedNanos;
    }

    boolean isMatched() {
      return actor.guid() > 0;
    }
  }

  private final SmoothPlay play;
  private final ActorState spawner;
  private final Map<Key, Entry> entries = new LinkedHashMap<>();
  private final List<Runnable> afterStep = new ArrayList<>(0);

  PredictedSpawns(SmoothPlay play, ActorState spawner) {
    this.play = play;
    this.spawner = spawner;
  }

  @Override
  ActorState spawn(ActorState actor, long input, long ordinal, @Nullable DoubleConsumer flight) {
    Key key = new Key(input, ordinal);
    RepLayout layout = play.world.layouts().layoutOf(actor.object().getClass());
    Entry entry = entries.get(key);
    if (entry != null && entry.actor.layout() == layout) {
      entry.confirmed = true;
      keepCourse(entry.actor);
      return entry.actor;
    }
    if (entry != null) {
      takeBack(entry, EndPlayReason.MISPREDICTED);
    }
    entries.put(key, new Entry(actor, play.nowNanos()));
    play.received()
        .spawnAhead(
            actor,
            () -> {
              if (actor.linked(Link.INSTIGATOR) == null) {
                Ownership.link(actor, Link.INSTIGATOR, spawner);
              }
            });
    if (flight != null) {
      play.flights.launch(actor, flight);
    }
    return actor;
  }

  @Override
  void stepEnded() {
    super.stepEnded();
    afterStep.forEach(Runnable::run);
    afterStep.clear();
  }

  /** Returns the actor that stands in for one of the server's, or null. */
  @Nullable ActorState claim(Relations.Origin origin, RepLayout layout) {
    Entry entry = entries.get(new Key(origin.input(), origin.ordinal()));
    if (entry == null || entry.isMatched() || entry.actor.isEnded()) {
      return null;
    }
    if (entry.actor.layout() != layout) {
      return null;
    }
    play.flights.matched(
        entry.actor, origin.micros() * 1_000, play.nowNanos() - entry.spawnedNanos);
    return entry.actor;
  }

  void beforeResimulating() {
    entries.values().forEach(entry -> entry.confirmed = false);
  }

  /** Takes back what neither the server nor the steps that ran again have spawned. */
  void afterResimulating(Outcome outcome) {
    if (entries.isEmpty()) {
      return;
    }
    Map<Key, Long> guids = new HashMap<>();
    outcome.spawns().forEach(one -> guids.put(new Key(one.input(), one.ordinal()), one.guid()));
    for (Key key : List.copyOf(entries.keySet())) {
      Entry entry = entries.get(key);
      if (entry != null && isSettled(entry, key.input <= outcome.lastInput(), guids.get(key))) {
        entries.remove(key);
      }
    }
  }

  /** Takes back all that the server has not confirmed, as this client no longer predicts. */
  void giveUp() {
    List<Entry> all = List.copyOf(entries.values());
    entries.clear();
    all.forEach(entry -> takeBack(entry, EndPlayReason.MISPREDICTED));
  }

  private boolean isSettled(Entry entry, boolean answered, @Nullable Long guid) {
    if (entry.isMatched()) {
      return answered;
    }
    if (!answered ? entry.confirmed : guid != null && guid != 0 && isUnderWay(guid)) {
      return false;
    }
    boolean ended = guid != null && guid == 0;
    takeBack(entry, ended ? EndPlayReason.DESTROYED : EndPlayReason.MISPREDICTED);
    return true;
  }

  private boolean isUnderWay(long guid) {
    return play.world.objects().find(guid) == null;
  }

  /** A step that runs again sets its spawn up again, which must not put it back to its start. */
  private void keepCourse(ActorState actor) {
    Placement placement = Placement.of(actor);
    Vec3 velocity = actor.movement().velocity();
    afterStep.add(
        () -> {
          placement.applyTo(actor);
          actor.setVelocity(velocity);
        });
  }

  private static void takeBack(Entry entry, EndPlayReason reason) {
    if (!entry.isMatched()) {
      Lifecycle.end(entry.actor, reason);
    }
  }
}
