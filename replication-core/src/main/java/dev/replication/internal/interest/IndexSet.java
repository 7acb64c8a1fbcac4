package dev.replication.internal.interest;

import dev.replication.internal.state.SlotSet;

/** A set of actor indexes as bits. Walking it costs what it holds, not how high that goes. */
final class IndexSet {
  private final SlotSet bits = new SlotSet();

  /** The words of {@link #bits} that are not empty. */
  private final SlotSet usedWords = new SlotSet();

  private int size;

  void add(int index) {
    if (!bits.contains(index)) {
      bits.add(index);
      usedWords.add(index >>> 6);
      size++;
    }
  }

  /** Returns whether the index was in the set. */
  boolean remove(int index) {
    if (!contains(index)) {
      return false;
    }
    bits.remove(index);
    if (bits.word(index >>> 6) == 0) {
      usedWords.remove(index >>> 6);
    }
    size--;
    return true;
  }

  void set(int index, boolean member) {
    if (member) {
      add(index);
    } else {
      remove(index);
    }
  }

  boolean contains(int index) {
    return size > 0 && bits.contains(index);
  }

  boolean isEmpty() {
    return size == 0;
  }

  /** Returns the least index from {@code from} on, or -1. */
  int next(int from) {
    long rest = size == 0 ? 0 : bits.word(from >>> 6) & (-1L << from);
    if (rest != 0) {
      return SlotSet.first(from >>> 6, rest);
    }
    int word = usedWords.next((from >>> 6) + 1);
    return word < 0 ? -1 : SlotSet.first(word, bits.word(word));
  }
}
