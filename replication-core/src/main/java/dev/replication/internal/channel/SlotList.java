package dev.replication.internal.channel;

import dev.replication.internal.state.SlotSet;
import java.util.Arrays;

/**
 * The slots of one payload, rising. What moved a round trip ago mostly still does, so a later
 * payload walks this list instead of naming its slots again.
 *
 * <p>It holds those words of a {@link SlotSet} that are not empty, so that it can be matched with
 * one 64 slots at a time, and is small however far apart the slots are.
 */
final class SlotList {
  static final int NONE = Integer.MAX_VALUE;

  /** The index of each word, and then the word. */
  private long[] pairs = new long[8];

  private int wordCount;
  private int cursor;

  void add(int slot) {
    addWord(slot >>> 6, 1L << slot);
  }

  /** Adds slots of one word, all above those so far. */
  void addWord(int index, long word) {
    if (wordCount > 0 && index(wordCount - 1) == index) {
      pairs[2 * wordCount - 1] |= word;
      return;
    }
    if (2 * wordCount == pairs.length) {
      pairs = Arrays.copyOf(pairs, 2 * pairs.length);
    }
    pairs[2 * wordCount] = index;
    pairs[2 * wordCount++ + 1] = word;
  }

  void copyFrom(SlotList other) {
    if (pairs.length < 2 * other.wordCount) {
      pairs = new long[other.pairs.length];
    }
    wordCount = other.wordCount;
    System.arraycopy(other.pairs, 0, pairs, 0, 2 * wordCount);
  }

  int wordCount() {
    return wordCount;
  }

  /** Returns where the i-th word stands in a set. */
  int index(int i) {
    return (int) pairs[2 * i];
  }

  long word(int i) {
    return pairs[2 * i + 1];
  }

  /** Returns the highest slot, or -1. */
  int last() {
    return wordCount == 0
        ? -1
        : SlotSet.first(index(wordCount - 1), Long.highestOneBit(word(wordCount - 1)));
  }

  void clear() {
    wordCount = 0;
  }

  void rewind() {
    cursor = 0;
  }

  /** Returns the first slot above {@code slot}, or {@link #NONE}. Calls must not go back. */
  int after(int slot) {
    long from = slot + 1L;
    for (; cursor < wordCount; cursor++) {
      long wordsAhead = index(cursor) - (from >>> 6);
      long rest = wordsAhead == 0 ? word(cursor) & (-1L << from) : word(cursor);
      if (wordsAhead >= 0 && rest != 0) {
        return SlotSet.first(index(cursor), rest);
      }
    }
    return NONE;
  }

  /** Returns the word at an index of a set, which may be empty. Calls must not go back. */
  long wordAt(int index) {
    while (cursor < wordCount && index(cursor) < index) {
      cursor++;
    }
    return cursor < wordCount && index(cursor) == index ? word(cursor) : 0;
  }
}
