package dev.replication.internal.channel;

import dev.replication.internal.interest.Interest;
import dev.replication.internal.state.SlotSet;
import java.util.Arrays;

/** Ranks one connection's pending channels when they do not all fit. Reused for each connection. */
final class WaitingLine {
  private static final long NEW_ACTOR_WAIT_NANOS = 1_000_000_000L;

  /** After this long the oldest gets an occasional turn, whatever the game's priorities say. */
  private static final long STARVING_NANOS = 10_000_000_000L;

  private static final int TICKS_BETWEEN_RESCUES = 4;

  private final Interest interest;
  private int[] slots = new int[64];
  private double[] priorities = new double[64];
  private int size;

  WaitingLine(Interest interest) {
    this.interest = interest;
  }

  /** Starts the clock of each newly pending channel, and returns the longest wait. */
  static long noteWaits(ChannelTable table, long nowNanos, long flushNanos) {
    long longest = 0;
    SlotSet pending = table.audience().pending();
    for (int slot = pending.next(0); slot >= 0; slot = pending.next(slot + 1)) {
      if (!table.rows.has(slot, ChannelRows.WAITING)) {
        boolean isNew = table.convoy.ackedTick(slot) == 0;
        table.rows.startWaiting(slot, nowNanos - (isNew ? NEW_ACTOR_WAIT_NANOS : flushNanos));
      }
      longest = Math.max(longest, nowNanos - table.rows.waitingSinceNanos(slot));
    }
    return longest;
  }

  /** Ranks the pending channels; those in {@code urgent} go first. */
  void fill(ChannelTable table, SlotSet urgent, long nowNanos, long tick, long longestWaitNanos) {
    size = 0;
    boolean rescue = longestWaitNanos > STARVING_NANOS && tick % TICKS_BETWEEN_RESCUES == 0;
    SlotSet pending = table.audience().pending();
    for (int slot = pending.next(0); slot >= 0; slot = pending.next(slot + 1)) {
      long waitNanos =
          table.rows.has(slot, ChannelRows.WAITING)
              ? nowNanos - table.rows.waitingSinceNanos(slot)
              : 0;
      double priority;
      if (urgent.contains(slot)) {
        priority = Double.POSITIVE_INFINITY;
      } else if (rescue && waitNanos == longestWaitNanos) {
        priority = Double.MAX_VALUE;
        rescue = false;
      } else {
        priority = interest.priority(table.actor(slot), table.audience(), waitNanos / 1e9);
      }
      append(slot, Double.isNaN(priority) ? 0 : priority);
    }
    // A heap, because usually only a few of very many are taken.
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

  private void append(int slot, double priority) {
    if (size == slots.length) {
      slots = Arrays.copyOf(slots, size * 2);
      priorities = Arrays.copyOf(priorities, size * 2);
    }
    slots[size] = slot;
    priorities[size++] = priority;
  }

  private void sink(int from) {
    int parent = from;
    for (int child = 2 * parent + 1; child < size; child = 2 * parent + 1) {
      if (child + 1 < size && priorities[child + 1] > priorities[child]) {
        child++;
      }
      if (priorities[parent] >= priorities[child]) {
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
    double priority = priorities[a];
    priorities[a] = priorities[b];
    priorities[b] = priority;
  }
}
