package dev.replication.internal.channel;

import dev.replication.internal.packet.Lane;
import dev.replication.internal.packet.PacketLink;
import org.jspecify.annotations.Nullable;

/** What must reach the client reliably before a channel goes on, or before its slot is reused. */
final class Gate {
  final ActorChannel channel;
  final long guid;

  /** How many messages of each lane must have been delivered. */
  long orderedCount;

  long bulkCount;

  /** The lane that this channel's large bunches are on, if any are. */
  @Nullable Lane lane;

  /** The actor's previous incarnation has not ended on the client yet. */
  boolean followsClose;

  /** The client has been told that the channel has closed. */
  boolean closes;

  /** A large bunch waits for its turn on the bulk lane. */
  boolean queued;

  Gate(ActorChannel channel) {
    this.channel = channel;
    guid = channel.actor.guid();
  }

  boolean isPassed(PacketLink link) {
    return !queued
        && link.deliveredCount(Lane.ORDERED) >= orderedCount
        && link.deliveredCount(Lane.BULK) >= bulkCount;
  }
}
