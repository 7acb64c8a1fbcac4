package dev.replication.internal.send;

import dev.replication.internal.packet.Lane;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.ValueVersion;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * One actor's stay in one slot. What each packet needs of it is in {@link Slots}. This is the rest,
 * which most never need, and so is made on demand.
 */
final class ActorChannel {
  final ActorState actor;
  final int slot;
  boolean closed;

  /** When it was last found to lack nothing, so that nothing was sent. */
  long completeAt;

  /** The newest state put into a reliable lane. */
  long streamedTick;

  /** When the conditions last changed, or else no later than when the slot was opened. */
  long conditionsChangedAt;

  /** The old values that its next deltas may build on, oldest first. */
  @Nullable ArrayDeque<ValueVersion> versions;

  /** What the client must have run before a state may travel outside the ordered lane. */
  @Nullable LaneMark hold;

  /** Where the last reliable call stands that concerned one of its components. */
  @Nullable LaneMark componentCall;

  /** The bulk lane that it is in, or was in last. */
  Lane lane = Lane.BULK_SMALL;

  /** Its newest message of that lane, until that has been delivered. */
  BulkLane.@Nullable Transfer transfer;

  /** Whether it waits for a turn on that lane that no call depends on. */
  boolean queued;

  ActorChannel(ActorState actor, int slot, long openedAt) {
    this.actor = actor;
    this.slot = slot;
    conditionsChangedAt = openedAt;
  }
}
