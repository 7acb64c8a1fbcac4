package dev.replication.internal.channel;

import dev.replication.internal.state.ActorState;
import org.jspecify.annotations.Nullable;

/**
 * One incarnation of one actor on one connection. What each packet needs of it is in {@link
 * ChannelRows}; this is the rest.
 */
public final class ActorChannel {
  final ActorState actor;
  final int slot;

  /** When it was last found to lack nothing, so that nothing was sent. */
  long completeAt;

  /** The newest state put into a reliable lane. */
  long streamedTick;

  /** When the conditions last changed, or else when the channel opened. */
  long conditionsChangedAt;

  /** While there is one, nothing is sent unreliably. */
  @Nullable Gate gate;

  char conditions;
  boolean wasSent;
  boolean closed;

  ActorChannel(ActorState actor, int slot, int conditions, long tick) {
    conditionsChangedAt = tick;
    this.actor = actor;
    this.slot = slot;
    this.conditions = (char) conditions;
  }

  /** Returns the number that names this actor on its connection. */
  public int slot() {
    return slot;
  }

  /** Returns the conditions that hold for it there. */
  public int conditions() {
    return conditions;
  }

  /** Returns whether the client may have heard of it. */
  public boolean wasSent() {
    return wasSent;
  }
}
