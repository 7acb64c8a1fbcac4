package dev.replication.internal.channel;

import dev.replication.internal.state.StateHistory;
import dev.replication.internal.state.StateLayout;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;

/** The client's end of one channel. */
final class Replica {
  final int slot;
  final long guid;
  final ObjectReplicator actor;
  final StateHistory history;
  final Long2ObjectOpenHashMap<ObjectReplicator> components = new Long2ObjectOpenHashMap<>(0);

  /** The tick of the newest bunch applied, or 0 before the first. */
  long appliedTick;

  Replica(int slot, long guid, StateLayout layout) {
    this.slot = slot;
    this.guid = guid;
    actor = new ObjectReplicator(layout);
    history = new StateHistory(layout.columnCount() + 1);
  }

  StateLayout layout() {
    return actor.layout;
  }
}
