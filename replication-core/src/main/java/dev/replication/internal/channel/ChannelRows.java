package dev.replication.internal.channel;

import java.util.Arrays;

/**
 * What sending and acknowledging need of one connection's channels, side by side in one array, so
 * that neither visits an {@link ActorChannel}. The ticks of a {@link Convoy}'s members are stale.
 */
final class ChannelRows {
  /** A flag: no channel is open in the slot. */
  static final long FREE = 1L << 31;

  /** A flag: the channel has a {@link Gate}, so nothing of it is sent unreliably. */
  static final long GATED = 1L << 30;

  /** A flag: the channel was left out of a flush, and its wait is being timed. */
  static final long WAITING = 1L << 29;

  /** A flag: the client may have heard of the channel. */
  static final long SENT = 1L << 28;

  /** A flag: the channel has an {@link ActorChannel}. */
  static final long DETAILED = 1L << 27;

  private static final long FLAGS = FREE | GATED | WAITING | SENT | DETAILED;

  private static final int ACKED = 0;

  /** Until the spawn has arrived, this holds the tick at which the channel opened. */
  private static final int OLDER = 1;

  private static final int LAST_SENT = 2;
  private static final int KEY_AND_FLAGS = 3;
  private static final int STRIDE = 4;

  private long[] rows = new long[0];

  /** By slot, for those that are {@link #WAITING}. Most connections never need it. */
  private long[] waitingSinceNanos = new long[0];

  /** Starts the row of a channel of which nothing has been sent. */
  void open(int slot, long bunchKey, long tick) {
    if (slot * STRIDE >= rows.length) {
      rows = Arrays.copyOf(rows, (slot + slot / 4 + 16) * STRIDE);
    }
    setBaselines(slot, 0, tick);
    setLastSentTick(slot, 0);
    rows[slot * STRIDE + KEY_AND_FLAGS] = bunchKey;
  }

  /** Returns the newest acknowledged state, or 0 until the spawn has arrived. */
  long ackedTick(int slot) {
    return rows[slot * STRIDE + ACKED];
  }

  /** Returns the one before, or the same if there is no other under today's conditions. */
  long olderTick(int slot) {
    return Math.min(rows[slot * STRIDE + OLDER], ackedTick(slot));
  }

  /** Returns when a channel opened whose spawn has not arrived, and 0 for any other. */
  long openedAt(int slot) {
    return ackedTick(slot) == 0 ? rows[slot * STRIDE + OLDER] : 0;
  }

  void setBaselines(int slot, long ackedTick, long olderTick) {
    rows[slot * STRIDE + ACKED] = ackedTick;
    rows[slot * STRIDE + OLDER] = olderTick;
  }

  long lastSentTick(int slot) {
    return rows[slot * STRIDE + LAST_SENT];
  }

  void setLastSentTick(int slot, long tick) {
    rows[slot * STRIDE + LAST_SENT] = tick;
  }

  /** Returns a {@link BunchKey}. */
  long bunchKey(int slot) {
    return rows[slot * STRIDE + KEY_AND_FLAGS] & ~FLAGS;
  }

  void setBunchKey(int slot, long bunchKey) {
    int place = slot * STRIDE + KEY_AND_FLAGS;
    rows[place] = (rows[place] & FLAGS) | bunchKey;
  }

  /** Starts timing a channel's wait, as if from this moment. */
  void startWaiting(int slot, long sinceNanos) {
    if (slot >= waitingSinceNanos.length) {
      waitingSinceNanos = Arrays.copyOf(waitingSinceNanos, rows.length / STRIDE);
    }
    waitingSinceNanos[slot] = sinceNanos;
    raise(slot, WAITING);
  }

  long waitingSinceNanos(int slot) {
    return waitingSinceNanos[slot];
  }

  /** Returns whether a slot has any of these flags. */
  boolean has(int slot, long flags) {
    return (rows[slot * STRIDE + KEY_AND_FLAGS] & flags) != 0;
  }

  void raise(int slot, long flag) {
    rows[slot * STRIDE + KEY_AND_FLAGS] |= flag;
  }

  void lower(int slot, long flag) {
    rows[slot * STRIDE + KEY_AND_FLAGS] &= ~flag;
  }
}
