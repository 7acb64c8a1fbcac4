package dev.replication.internal.channel;

import dev.replication.internal.state.ActorState;
import org.jspecify.annotations.Nullable;

/**
 * One incarnation of one actor on one connection. What each packet needs of it is in {@link
 * ChannelRows}. This is the rest, which most channels never need, and so is made on demand.
 */
public final class ActorChannel {
  final ActorState actor;
  final int slot;

  /** When it was last found to lack nothing, so that nothing was sent. */
  long completeAt;

  /** The newest state put into a reliable lane. */
  long streamedTick;

  /** When the conditions last changed, or else no later than when the channel opened. */
  long conditionsChangedAt;

  /** While there is one, nothing is sent unreliably. */
  @Nullable Gate gate;

  boolean closed;
  private final ChannelRows rows;

  ActorChannel(ActorState actor, int slot, ChannelRows rows) {
    this.actor = actor;
    this.slot = slot;
    this.rows = rows;
    conditionsChangedAt = rows.openedAt(slot);
  }

  /** Returns the number that names this actor on its connection. */
  public int slot() {
    return slot;
  }

  /** Returns the conditions that hold for an open channel. */
  public int conditions() {
    return BunchKey.conditions(rows.bunchKey(slot));
  }

  /** Returns whether the client may have heard of an open channel. */
  public boolean wasSent() {
    return rows.has(slot, ChannelRows.SENT);
  }
}
