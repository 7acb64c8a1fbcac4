package dev.replication.internal.send;

import dev.replication.internal.support.SlotSet;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/** The slots that one connection has left waiting, and since when. Most never have any. */
final class Backlog {
  final SlotSet waiting = new SlotSet();

  /** The slots that were most pressing when last ranked. */
  final IntArrayList front = new IntArrayList(0);

  /** Where the round through all the others has got to. */
  int cursor;

  private long[] sinceNanos = new long[0];
  private boolean inUse;

  void add(int slot, long fromNanos) {
    if (slot >= sinceNanos.length) {
      sinceNanos = Arrays.copyOf(sinceNanos, slot + slot / 4 + 16);
    }
    sinceNanos[slot] = fromNanos;
    waiting.add(slot);
    inUse = true;
  }

  void remove(int slot) {
    if (inUse) {
      waiting.remove(slot);
    }
  }

  /** Stops the clocks of the slots that are no longer pending. */
  void retainAll(SlotSet pending) {
    if (inUse) {
      inUse = waiting.retainAll(pending);
    }
  }

  long sinceNanos(int slot) {
    return sinceNanos[slot];
  }
}
