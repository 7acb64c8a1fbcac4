package dev.replication.internal.smooth;

import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Lifecycle;
import dev.replication.internal.world.Link;
import dev.replication.internal.world.Ownership;
import dev.replication.internal.world.Relations;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** A server's spawns, which it lists for a while so that the client can take back the others. */
final class ServerSpawns extends Spawns {
  private static final long LISTED_NANOS = 3_000_000_000L;

  private record Entry(ActorState actor, long input, long ordinal, long nanos) {}

  private final SmoothPlay play;
  private final ActorState spawner;
  private final ArrayDeque<Entry> recent = new ArrayDeque<>(0);

  ServerSpawns(SmoothPlay play, ActorState spawner) {
    this.play = play;
    this.spawner = spawner;
  }

  @Override
  ActorState spawn(ActorState actor, long input, long ordinal, @Nullable DoubleConsumer flight) {
    long nanos = play.nowNanos();
    if (actor.linked(Link.INSTIGATOR) == null) {
      Ownership.link(actor, Link.INSTIGATOR, spawner);
    }
    if (input > 0) {
      actor.setOrigin(new Relations.Origin(spawner.guid(), input, ordinal, nanos / 1_000));
    }
    Lifecycle.spawn(play.world, actor);
    if (input > 0) {
      recent.add(new Entry(actor, input, ordinal, nanos));
    }
    if (flight != null) {
      play.flights.launch(actor, flight);
    }
    return actor;
  }

  List<Outcome.Spawn> list() {
    while (!recent.isEmpty() && play.nowNanos() - recent.element().nanos > LISTED_NANOS) {
      recent.remove();
    }
    return recent.stream()
        .map(
            each ->
                new Outcome.Spawn(
                    each.input, each.ordinal, each.actor.isEnded() ? 0 : each.actor.guid()))
        .toList();
  }
}
