package dev.replication.internal.send;

import java.util.Arrays;

/** Slots by falling rank. A heap, because usually only a few of very many are taken. */
final class RankedSlots {
  private int[] slots = new int[64];
  private double[] ranks = new double[64];
  private int size;

  void clear() {
    size = 0;
  }

  /** Adds a slot. {@link #order} must follow the last. */
  void add(int slot, double rank) {
    if (size == slots.length) {
      slots = Arrays.copyOf(slots, size * 2);
      ranks = Arrays.copyOf(ranks, size * 2);
    }
    slots[size] = slot;
    ranks[size++] = Double.isNaN(rank) ? 0 : rank;
  }

  void order() {
    for (int i = size / 2 - 1; i >= 0; i--) {
      sink(i);
    }
  }

  boolean isEmpty() {
    return size == 0;
  }

  int takeFirst() {
    int first = slots[0];
    swap(0, --size);
    sink(0);
    return first;
  }

  private void sink(int from) {
    int parent = from;
    for (int child = 2 * parent + 1; child < size; child = 2 * parent + 1) {
      if (child + 1 < size && ranks[child + 1] > ranks[child]) {
        child++;
      }
      if (ranks[parent] >= ranks[child]) {
        return;
      }
      swap(parent, child);
      parent = child;
    }
  }

  private void swap(int a, int b) {
    int slot = slots[a];
    slots[a] = slots[b];
    slots[b] = slot;
    double rank = ranks[a];
    ranks[a] = ranks[b];
    ranks[b] = rank;
  }
}
