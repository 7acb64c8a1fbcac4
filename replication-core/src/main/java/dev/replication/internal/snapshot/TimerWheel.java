package dev.replication.internal.snapshot;

import dev.replication.internal.support.IndexSet;
import dev.replication.internal.world.NetworkObjectList;
import java.util.Arrays;

/**
 * Actors that wait for a time, in a ring of linked lists. Adding, removing and expiring take
 * constant time, so that lowering an actor's frequency never costs more than it saves.
 */
final class TimerWheel {
  /** A bucket spans about 4 ms, and the ring about 17 s. Later times wait for further turns. */
  private static final int BUCKET_SHIFT = 22;

  private static final int BUCKETS = 4096;
  private static final int NONE = -1;

  private final int[] firstInBucket = new int[BUCKETS];
  private final IndexSet waiting = new IndexSet();
  private long[] expiresAt = new long[0];
  private int[] next = new int[0];
  private int[] previous = new int[0];
  private long expiredUpTo;

  TimerWheel() {
    Arrays.fill(firstInBucket, NONE);
  }

  boolean contains(int index) {
    return waiting.contains(index);
  }

  /** Sets an actor's timer, in place of any that it had. */
  void put(int index, long nanos) {
    remove(index);
    if (index >= next.length) {
      int capacity = NetworkObjectList.capacityFor(index);
      expiresAt = Arrays.copyOf(expiresAt, capacity);
      next = Arrays.copyOf(next, capacity);
      previous = Arrays.copyOf(previous, capacity);
    }
    expiresAt[index] = Math.max(nanos, expiredUpTo);
    int bucket = bucketOf(index);
    int first = firstInBucket[bucket];
    next[index] = first;
    previous[index] = NONE;
    if (first != NONE) {
      previous[first] = index;
    }
    firstInBucket[bucket] = index;
    waiting.add(index);
  }

  void remove(int index) {
    if (!waiting.remove(index)) {
      return;
    }
    if (previous[index] == NONE) {
      firstInBucket[bucketOf(index)] = next[index];
    } else {
      next[previous[index]] = next[index];
    }
    if (next[index] != NONE) {
      previous[next[index]] = previous[index];
    }
  }

  /** Moves every actor whose time has come into {@code due}. */
  void expire(long nowNanos, IndexSet due) {
    long first = expiredUpTo >> BUCKET_SHIFT;
    long last = Math.min(nowNanos >> BUCKET_SHIFT, first + BUCKETS - 1);
    for (long turn = first; turn <= last; turn++) {
      for (int index = firstInBucket[(int) (turn % BUCKETS)]; index != NONE; index = next[index]) {
        if (expiresAt[index] <= nowNanos) {
          remove(index);
          due.add(index);
        }
      }
    }
    expiredUpTo = nowNanos;
  }

  private int bucketOf(int index) {
    return (int) ((expiresAt[index] >> BUCKET_SHIFT) % BUCKETS);
  }
}
