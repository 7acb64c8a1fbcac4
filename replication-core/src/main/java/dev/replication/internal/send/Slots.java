package dev.replication.internal.send;

import dev.replication.internal.support.SlotSet;
import java.util.Arrays;

/**
 * What sending and acknowledging need of one connection's actors, side by side in one array, so
 * that neither visits an actor or an {@link ActorChannel}.
 */
final class Slots {
  /** A flag: no actor has the slot. */
  static final long FREE = 1L << 31;

  /** A flag: a lane must deliver something before the actor goes into a packet again. */
  static final long GATED = 1L << 30;

  /** A flag: the client may have heard of the actor. */
  static final long SENT = 1L << 29;

  /** A flag: the slot has an {@link ActorChannel}. */
  static final long DETAILED = 1L << 28;

  private static final long FLAGS = FREE | GATED | SENT | DETAILED;

  private static final int BASELINE = 0;

  /** Until the spawn has arrived, this holds the tick at which the slot was opened. */
  private static final int LOGGED_AT = 1;

  private static final int LAST_SENT = 2;
  private static final int KEY_AND_FLAGS = 3;
  private static final int STRIDE = 4;

  private final SlotSet free = new SlotSet();
  private long[] rows = new long[0];
  private int limit;

  /** Returns one more than the highest slot that was ever used. */
  int limit() {
    return limit;
  }

  /** Takes the lowest slot that can be used. */
  int open(long bunchKey, long tick) {
    int slot = free.next(0);
    if (slot < 0) {
      slot = limit++;
    }
    free.remove(slot);
    if (slot * STRIDE >= rows.length) {
      rows = Arrays.copyOf(rows, (slot + slot / 8 + 16) * STRIDE);
    }
    setBaseline(slot, 0, tick);
    rows[slot * STRIDE + LAST_SENT] = 0;
    rows[slot * STRIDE + KEY_AND_FLAGS] = bunchKey;
    return slot;
  }

  /** Lets another actor have a slot, once the client knows that the last one has left it. */
  void recycle(int slot) {
    free.add(slot);
  }

  /** Returns the newest acknowledged tick, or 0 until the spawn has arrived. */
  long baseline(int slot) {
    return rows[slot * STRIDE + BASELINE];
  }

  /** Returns where the baseline is in the {@link FrameLog}. There must be one. */
  long loggedAt(int slot) {
    return rows[slot * STRIDE + LOGGED_AT];
  }

  /** Returns when a slot was opened whose spawn has not arrived, and 0 for any other. */
  long openedAt(int slot) {
    return baseline(slot) == 0 ? loggedAt(slot) : 0;
  }

  void setBaseline(int slot, long tick, long loggedAt) {
    rows[slot * STRIDE + BASELINE] = tick;
    rows[slot * STRIDE + LOGGED_AT] = loggedAt;
  }

  /** Returns the tick of the newest state that went into a packet. */
  long lastSent(int slot) {
    return rows[slot * STRIDE + LAST_SENT];
  }

  void setLastSent(int slot, long tick) {
    rows[slot * STRIDE + LAST_SENT] = tick;
  }

  /** Returns a {@link BunchKey}. */
  long key(int slot) {
    return rows[slot * STRIDE + KEY_AND_FLAGS] & ~FLAGS;
  }

  void setKey(int slot, long bunchKey) {
    int place = slot * STRIDE + KEY_AND_FLAGS;
    rows[place] = (rows[place] & FLAGS) | bunchKey;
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
