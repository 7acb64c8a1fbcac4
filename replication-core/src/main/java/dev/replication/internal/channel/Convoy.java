package dev.replication.internal.channel;

import dev.replication.internal.state.SlotSet;
import java.util.Arrays;

/**
 * The channels of one connection that went into each of its recent packets. They share their ticks,
 * which are kept here once, so that sending and acknowledging them takes a few operations for each
 * 64 and no visit to any. A member's ticks in {@link ChannelRows} are stale, so the getters here
 * answer for members and other channels alike.
 *
 * <p>A channel is <em>in step</em> while its two baselines are the connection's two newest. It is
 * also <em>riding</em> while it goes out in every flush, and <em>steady</em> while its actor has
 * only followed one line since the older baseline, which makes its bunch a single one.
 */
final class Convoy {
  // Three words for each 64 slots.
  private static final int IN_STEP = 0;
  private static final int RIDING = 1;
  private static final int STEADY = 2;
  private static final int STRIDE = 3;

  private final ChannelRows rows;
  private long[] sets = new long[0];
  private int wordCount;

  long newerTick;
  long olderTick;
  private long sentTick;

  Convoy(ChannelRows rows) {
    this.rows = rows;
  }

  /** Makes room for a slot that is about to be used. */
  void cover(int slot) {
    wordCount = Math.max(wordCount, (slot >>> 6) + 1);
    if (wordCount * STRIDE > sets.length) {
      sets = Arrays.copyOf(sets, (wordCount + wordCount / 4) * STRIDE);
    }
  }

  /** Returns how many words of 64 slots are in use. */
  int wordCount() {
    return wordCount;
  }

  long ackedTick(int slot) {
    return has(IN_STEP, slot) ? newerTick : rows.ackedTick(slot);
  }

  long olderTick(int slot) {
    return has(IN_STEP, slot) ? olderTick : rows.olderTick(slot);
  }

  long lastSentTick(int slot) {
    return isRiding(slot) ? sentTick : rows.lastSentTick(slot);
  }

  boolean isRiding(int slot) {
    return has(RIDING, slot);
  }

  long inStepWord(int index) {
    return sets[index * STRIDE + IN_STEP];
  }

  long ridingWord(int index) {
    return sets[index * STRIDE + RIDING];
  }

  long steadyWord(int index) {
    return sets[index * STRIDE + STEADY];
  }

  /** Takes in a channel that has just been acknowledged, if its baselines are the shared ones. */
  void admit(int slot) {
    if (rows.ackedTick(slot) == newerTick && rows.olderTick(slot) == olderTick) {
      add(IN_STEP, slot);
    }
  }

  /** Lets a channel keep its own ticks from now on. */
  void remove(int slot) {
    removeWord(slot >>> 6, 1L << slot);
  }

  /** Moves the shared baselines on, once all that the newer packet lacked have been removed. */
  void advance(long tick) {
    olderTick = newerTick;
    newerTick = tick;
  }

  /** Notes that the riders have gone out. */
  void ridersSent(long tick) {
    sentTick = tick;
  }

  /** Notes that a channel has gone out. If it is in step, it rides from now on. */
  void board(int slot) {
    if (has(IN_STEP, slot)) {
      add(RIDING, slot);
    }
  }

  void markSteady(int ridingSlot) {
    add(STEADY, ridingSlot);
  }

  /**
   * Makes the moving slots pending, and lets off the riders that have nothing to send. One that was
   * pending already has more news than a step, and is no longer steady.
   */
  void sortOut(long[] pending, long[] moving) {
    for (int index = 0; index < wordCount; index++) {
      long news = pending[index];
      long due = news | moving[index];
      pending[index] = due;
      sets[index * STRIDE + STEADY] &= ~news;
      letOffWord(index, ~due);
    }
  }

  void letOffAll() {
    for (int index = 0; index < wordCount; index++) {
      letOffWord(index, -1);
    }
  }

  void letOff(int slot) {
    letOffWord(slot >>> 6, 1L << slot);
  }

  private void letOffWord(int index, long slots) {
    long leaving = slots & ridingWord(index);
    if (leaving != 0) {
      for (long left = leaving; left != 0; left &= left - 1) {
        rows.setLastSentTick(SlotSet.first(index, left), sentTick);
      }
      sets[index * STRIDE + RIDING] &= ~leaving;
      sets[index * STRIDE + STEADY] &= ~leaving;
    }
  }

  /** Removes those of one word's slots that are members. */
  void removeWord(int index, long slots) {
    long leaving = slots & inStepWord(index);
    if (leaving != 0) {
      letOffWord(index, leaving);
      for (long left = leaving; left != 0; left &= left - 1) {
        rows.setBaselines(SlotSet.first(index, left), newerTick, olderTick);
      }
      sets[index * STRIDE + IN_STEP] &= ~leaving;
    }
  }

  private boolean has(int set, int slot) {
    return (sets[(slot >>> 6) * STRIDE + set] & (1L << slot)) != 0;
  }

  private void add(int set, int slot) {
    sets[(slot >>> 6) * STRIDE + set] |= 1L << slot;
  }
}
