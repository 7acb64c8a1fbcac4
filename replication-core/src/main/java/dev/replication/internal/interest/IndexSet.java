package dev.replication.internal.interest;

import dev.replication.internal.state.SlotSet;

/** A set of actor indexes as bits, which costs nothing to walk while it is empty. */
final class IndexSet {
  private final SlotSet bits = new SlotSet();
  private int size;

  void add(int index) {
    if (!bits.contains(index)) {
      bits.add(index);
      size++;
    }
  }

  /** Returns whether the index was in the set. */
  boolean remove(int index) {
    if (!contains(index)) {
      return false;
    }
    bits.remove(index);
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
    return size == 0 ? -1 : bits.next(from);
  }
}
