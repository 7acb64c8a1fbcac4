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

  void addAll(int[] source, int from, int count) {
    if (size + count > slots.length) {
      slots = Arrays.copyOf(slots, (size + count) * 2);
    }
    for (int i = 0; i < count; i++) {
      slots[size++] = source[from + i];
    }
  }

  /** Counts the chosen slots, from {@code from} on, that are in step and next in this list. */
  int countMatching(int previousSlot, int[] chosen, int[] bunches, int from, int to) {
    after(previousSlot);
    int most = Math.min(to - from, size - cursor);
    int run = 0;
    while (run < most
        && ((chosen[from + run] ^ slots[cursor + run]) | (bunches[from + run] ^ Selection.IN_STEP))
            == 0) {
      run++;
    }
    cursor += run;
    return run;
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
