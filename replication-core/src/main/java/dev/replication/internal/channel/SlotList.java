package dev.replication.internal.channel;

import java.util.Arrays;

/**
 * The slots of one payload, rising. What moved a round trip ago mostly still does, so a later
 * payload walks this list instead of naming its slots again.
 */
final class SlotList {
  static final int NONE = Integer.MAX_VALUE;

  private int[] slots = new int[8];
  private int size;
  private int cursor;

  void add(int slot) {
    if (size == slots.length) {
      slots = Arrays.copyOf(slots, size * 2);
    }
    slots[size++] = slot;
  }

  int size() {
    return size;
  }

  int get(int i) {
    return slots[i];
  }

  void clear() {
    size = 0;
  }

  void rewind() {
    cursor = 0;
  }

  /** Returns the first slot above {@code slot}, or {@link #NONE}. Calls must not go back. */
  int after(int slot) {
    while (cursor < size && slots[cursor] <= slot) {
      cursor++;
    }
    return cursor < size ? slots[cursor] : NONE;
  }
}
