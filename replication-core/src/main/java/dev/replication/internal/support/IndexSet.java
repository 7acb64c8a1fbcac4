package dev.replication.internal.support;

/** A set of indexes as bits. Walking it costs what it holds, not how high that goes. */
public final class IndexSet {
  private final SlotSet bits = new SlotSet();

  /** The words of {@link #bits} that are not empty. */
  private final SlotSet usedWords = new SlotSet();

  private int size;

  /** Adds an index. */
  public void add(int index) {
    if (!bits.contains(index)) {
      bits.add(index);
      usedWords.add(index >>> 6);
      size++;
    }
  }

  /** Returns whether the index was in the set. */
  public boolean remove(int index) {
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

  /** Adds or removes an index. */
  public void set(int index, boolean member) {
    if (member) {
      add(index);
    } else {
      remove(index);
    }
  }

  /** Returns whether an index is in the set. */
  public boolean contains(int index) {
    return size > 0 && bits.contains(index);
  }

  /** Returns whether there is none. */
  public boolean isEmpty() {
    return size == 0;
  }

  /** Returns the least index from {@code from} on, or -1. */
  public int next(int from) {
    long rest = size == 0 ? 0 : bits.word(from >>> 6) & (-1L << from);
    if (rest != 0) {
      return SlotSet.first(from >>> 6, rest);
    }
    int word = usedWords.next((from >>> 6) + 1);
    return word < 0 ? -1 : SlotSet.first(word, bits.word(word));
  }
}
