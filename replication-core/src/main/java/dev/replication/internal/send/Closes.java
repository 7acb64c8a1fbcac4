package dev.replication.internal.send;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** One connection's closes that the client is not known to have run, oldest first. */
final class Closes {
  /** About what one takes here, with its slot. */
  private static final int BYTES_EACH = 512;

  /** For each: the two counts of its {@link LaneMark}, its slot and its guid. */
  private final LongArrayList rows = new LongArrayList();

  private static final int STRIDE = 4;
  private final Long2IntOpenHashMap countByGuid = new Long2IntOpenHashMap(64);
  private int head;

  void add(long messages, long awaits, int slot, long guid) {
    rows.add(messages);
    rows.add(awaits);
    rows.add(slot);
    rows.add(guid);
    countByGuid.addTo(guid, 1);
  }

  boolean isEmpty() {
    return head == rows.size();
  }

  boolean contains(long guid) {
    return !isEmpty() && countByGuid.containsKey(guid);
  }

  /** Returns the memory of those beyond a number, which a client may see end at once. */
  long bytesBeyond(int count) {
    return (long) Math.max(0, (rows.size() - head) / STRIDE - count) * BYTES_EACH;
  }

  /** Forgets the closes that have run, and recycles their slots. */
  void pass(ReliableUpdates lane, Slots slots) {
    while (!isEmpty() && lane.hasRun(rows.getLong(head), rows.getLong(head + 1))) {
      slots.recycle((int) rows.getLong(head + 2));
      if (countByGuid.addTo(rows.getLong(head + 3), -1) == 1) {
        countByGuid.remove(rows.getLong(head + 3));
      }
      head += STRIDE;
    }
    if (head > rows.size() / 2) {
      rows.removeElements(0, head);
      head = 0;
    }
  }
}
