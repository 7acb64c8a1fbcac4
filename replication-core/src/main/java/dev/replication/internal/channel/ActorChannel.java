package dev.replication.internal.channel;

import dev.replication.internal.state.ActorState;
import org.jspecify.annotations.Nullable;

/** One incarnation of one actor on one connection: what the client is known to have of it. */
public final class ActorChannel {
  /** In {@link #unsettled}: the connection's groups have changed. */
  static final int GROUPS = 1 << 14;

  /** In {@link #unsettled}: the set of conditions has changed at all. */
  static final int VIEW = 1 << 15;

  static final long NOT_WAITING = Long.MIN_VALUE;

  final ActorState actor;
  final int slot;

  /** The two newest acknowledged states under today's conditions; 0 until the spawn has arrived. */
  long ackedTick;

  long olderAckedTick;
  long lastSentTick;

  /** When it was last found to lack nothing, so that nothing was sent. */
  long completeAt;

  /** The newest state put into a reliable lane. */
  long streamedTick;

  /** The conditions that hold, and those that the acknowledged state may not yet reflect. */
  char conditions;

  char unsettled;

  /** When the conditions last changed, or else when the channel opened. */
  long conditionsChangedAt;

  long waitingSinceNanos = NOT_WAITING;

  /** While there is one, nothing is sent unreliably. */
  @Nullable Gate gate;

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
    return lastSentTick > 0 || streamedTick > 0;
  }

  long bunchKey() {
    return BunchKey.of(actor.index(), conditions, unsettled);
  }

  /** Returns the state that the next bunch builds on. Large bunches build on each other. */
  long baselineTick() {
    return gate != null && gate.lane != null ? streamedTick : ackedTick;
  }

  /**
   * Returns false for a packet that may have carried the slot's previous channel. If it was this
   * one's after all, its conditions have changed since, and a newer spawn follows.
   */
  boolean mayHaveSent(long tick) {
    return ackedTick > 0 || tick >= conditionsChangedAt;
  }

  void acknowledge(long tick) {
    if (tick <= ackedTick) {
      return;
    }
    olderAckedTick = unsettled == 0 && ackedTick > 0 ? ackedTick : tick;
    ackedTick = tick;
    if (unsettled != 0 && tick >= conditionsChangedAt) {
      unsettled = 0;
    }
  }

  void unsettle(int bits, long fromTick) {
    unsettled = (char) (unsettled | bits | VIEW);
    conditionsChangedAt = fromTick;
  }
}
