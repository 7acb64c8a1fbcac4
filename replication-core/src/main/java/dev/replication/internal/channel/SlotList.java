package dev.replication.internal.channel;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * The slots of one payload as a client remembers them, rising. What moved a round trip ago mostly
 * still does, so a later payload walks this list instead of naming its slots again.
 */
final class SlotList {
  static final int NONE = Integer.MAX_VALUE;

  private final IntArrayList slots = new IntArrayList();
  private int cursor;

  void add(int slot) {
    slots.add(slot);
  }

  void clear() {
    slots.clear();
  }

  void rewind() {
    cursor = 0;
  }

  /** Returns the first slot above {@code slot}, or {@link #NONE}. Calls must not go back. */
  int after(int slot) {
    while (cursor < slots.size() && slots.getInt(cursor) <= slot) {
      cursor++;
    }
    return cursor < slots.size() ? slots.getInt(cursor) : NONE;
  }
}
