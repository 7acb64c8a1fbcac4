package dev.replication.internal.interest;

import dev.replication.internal.support.SlotSet;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Arrays;

/** The slots whose actors one connection holds although they are out of range. */
final class Lingerers {
  private static final int SINCE_NANOS = 0;
  private static final int SLOT = 1;
  private static final int STRIDE = 2;

  private final SlotSet lingering = new SlotSet();

  /** When each left the range, earliest first, from {@link #head} until {@link #tail}. */
  private long[] queue = new long[8 * STRIDE];

  private int head;
  private int tail;

  /**
   * By slot: how many of its entries are void. They are its earliest, and are left in the queue.
   */
  private final Int2IntOpenHashMap voided = new Int2IntOpenHashMap(0);

  private boolean hasVoided;

  /** Starts a slot's time, unless it is running. */
  void add(int slot, long nowNanos) {
    if (!lingering.contains(slot)) {
      lingering.add(slot);
      if (tail == queue.length) {
        compact();
      }
      queue[tail + SINCE_NANOS] = nowNanos;
      queue[tail + SLOT] = slot;
      tail += STRIDE;
    }
  }

  /** Stops a slot's time, if it is running. Must follow each opening, as slots are reused. */
  void remove(int slot) {
    if (lingering.contains(slot)) {
      lingering.remove(slot);
      voided.addTo(slot, 1);
      hasVoided = true;
    }
  }

  /** Removes and returns the slot that has lingered longest, if that is this long; or else -1. */
  int takeOverdue(long nowNanos, long timeoutNanos) {
    while (head < tail && nowNanos - queue[head + SINCE_NANOS] >= timeoutNanos) {
      int slot = (int) queue[head + SLOT];
      head += STRIDE;
      if (!dropIfVoid(slot)) {
        lingering.remove(slot);
        return slot;
      }
    }
    return -1;
  }

  /** Returns whether a slot's earliest entry is void, and then counts it as gone. */
  private boolean dropIfVoid(int slot) {
    if (!hasVoided || !voided.containsKey(slot)) {
      return false;
    }
    if (voided.addTo(slot, -1) == 1) {
      voided.remove(slot);
      hasVoided = !voided.isEmpty();
    }
    return true;
  }

  /** Moves the valid entries to the front, and leaves at least a third of the room free. */
  private void compact() {
    int kept = 0;
    for (int entry = head; entry < tail; entry += STRIDE) {
      if (!dropIfVoid((int) queue[entry + SLOT])) {
        queue[kept + SINCE_NANOS] = queue[entry + SINCE_NANOS];
        queue[kept + SLOT] = queue[entry + SLOT];
        kept += STRIDE;
      }
    }
    head = 0;
    tail = kept;
    if (3 * kept > 2 * queue.length) {
      queue = Arrays.copyOf(queue, 2 * queue.length);
    }
  }
}
