package dev.replication.internal.state;

import java.util.Arrays;

/** A set of slots as bits. Unlike {@code BitSet} it does no bookkeeping on the hot path. */
public final class SlotSet {
  private long[] words = new long[1];

  /** Makes an empty set. */
  public SlotSet() {}

  /** Adds a slot. */
  public void add(int slot) {
    int index = slot >>> 6;
    if (index >= words.length) {
      words = Arrays.copyOf(words, index + index / 2 + 1);
    }
    words[index] |= 1L << slot;
  }

  /** Removes a slot. */
  public void remove(int slot) {
    if (slot >>> 6 < words.length) {
      words[slot >>> 6] &= ~(1L << slot);
    }
  }

  /** Returns whether a slot is in the set. */
  public boolean contains(int slot) {
    return slot >>> 6 < words.length && (words[slot >>> 6] & (1L << slot)) != 0;
  }

  /** Returns the least slot from {@code from} on, or -1. */
  public int next(int from) {
    int index = from >>> 6;
    if (index >= words.length) {
      return -1;
    }
    long word = words[index] & (-1L << from);
    while (word == 0) {
      if (++index == words.length) {
        return -1;
      }
      word = words[index];
    }
    return (index << 6) + Long.numberOfTrailingZeros(word);
  }

  /** Writes the slots, rising, into an array that is long enough, and returns how many. */
  public int copyTo(int[] slots) {
    int count = 0;
    for (int index = 0; index < words.length; index++) {
      for (long word = words[index]; word != 0; word &= word - 1) {
        slots[count++] = (index << 6) + Long.numberOfTrailingZeros(word);
      }
    }
    return count;
  }

  /** Returns how many slots are in the set. */
  public int size() {
    int size = 0;
    for (long word : words) {
      size += Long.bitCount(word);
    }
    return size;
  }

  /** Empties the set. */
  public void clear() {
    Arrays.fill(words, 0);
  }
}
