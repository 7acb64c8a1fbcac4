package dev.replication.internal.support;

import java.util.Arrays;

/** A set of slots as bits. Unlike {@code BitSet} it does no bookkeeping on the hot path. */
public final class SlotSet {
  private long[] words = new long[1];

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

  /** Returns the slots from {@code 64 * index} on, one for each bit. */
  public long word(int index) {
    return index < words.length ? words[index] : 0;
  }

  /** Returns the least slot of a word that is not empty. */
  public static int first(int index, long word) {
    return (index << 6) + Long.numberOfTrailingZeros(word);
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
    return first(index, word);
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

  /** Returns the least slot from {@code from} on that another set lacks, or -1. */
  public int nextNotIn(SlotSet other, int from) {
    for (int index = from >>> 6; index < words.length; index++) {
      long word = words[index] & ~other.word(index) & (index == from >>> 6 ? -1L << from : -1);
      if (word != 0) {
        return first(index, word);
      }
    }
    return -1;
  }

  /** Removes the slots that another set lacks, and returns whether any is left. */
  public boolean retainAll(SlotSet other) {
    long any = 0;
    for (int index = 0; index < words.length; index++) {
      words[index] &= other.word(index);
      any |= words[index];
    }
    return any != 0;
  }
}
