package dev.replication.internal.smooth;

import dev.replication.internal.world.ActorState;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** What one actor's steps spawn. A spawn is known on both ends by its input and its place in it. */
abstract sealed class Spawns permits ServerSpawns, PredictedSpawns {
  private long ordinal;

  /** Spawns an actor for a step, and returns it, or the one that an earlier run of it spawned. */
  final ActorState spawn(ActorState actor, Input input, @Nullable DoubleConsumer flight) {
    return spawn(actor, input.number(), ordinal++, flight);
  }

  abstract ActorState spawn(
      ActorState actor, long input, long ordinal, @Nullable DoubleConsumer flight);

  void stepEnded() {
    ordinal = 0;
  }
}
