package dev.replication.internal.receive;

import dev.replication.internal.wire.ActorHistory;
import dev.replication.internal.world.ActorState;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import org.jspecify.annotations.Nullable;

/** The client's end of one slot: what was received, and the game's objects that it goes to. */
final class Replica {
  final ActorHistory history;

  /**
   * The game's actor, or null if the client has none: it lacks the class or level, or making it
   * failed.
   */
  @Nullable ActorMirror mirror;

  /** By guid: the game's components, and those that have had what comes only with creation. */
  final Long2ObjectOpenHashMap<Mirror> components = new Long2ObjectOpenHashMap<>(0);

  final LongOpenHashSet initialized = new LongOpenHashSet(0);

  Replica(ActorHistory history) {
    this.history = history;
  }

  /** Returns the game's actor, unless there is none or it has ended. */
  @Nullable ActorState liveActor() {
    return mirror == null || mirror.actor.isEnded() ? null : mirror.actor;
  }
}
