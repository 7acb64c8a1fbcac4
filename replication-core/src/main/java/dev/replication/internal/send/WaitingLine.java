package dev.replication.internal.send;

import dev.replication.internal.interest.ViewPriority;
import dev.replication.internal.support.SlotSet;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * Ranks one connection's pending slots when they do not all fit. Reused for each connection.
 *
 * <p>A newcomer to a large world may have very many, of which a flush takes few, so ranking them
 * all in each would take quadratic time. A flush ranks those that have just become pending, the
 * <em>front</em> that gained rank fastest the last time, and the next few of the rest in a round.
 * With up to {@link #ROUND_SLOTS} pending, that is all of them.
 */
final class WaitingLine {
  private static final int ROUND_SLOTS = 1_024;
  private static final int FRONT_SLOTS = 512;
  private static final long NEW_ACTOR_WAIT_NANOS = 1_000_000_000L;

  /** After this long the oldest gets an occasional turn, whatever the game's priorities say. */
  private static final long STARVING_NANOS = 10_000_000_000L;

  private static final int TICKS_BETWEEN_RESCUES = 4;

  private final IntArrayList candidates = new IntArrayList();
  private final SlotSet listed = new SlotSet();
  private final RankedSlots byRank = new RankedSlots();
  private final RankedSlots byGain = new RankedSlots();
  private int oldest;
  private long longestWaitNanos;

  /**
   * Starts the clock of each newly pending slot, picks the candidates, and returns the longest
   * wait.
   */
  long gather(SendConnection connection, SlotSet urgent, long nowNanos, long flushNanos) {
    Backlog backlog = connection.backlog;
    SlotSet pending = connection.pending();
    backlog.retainAll(pending);
    candidates.clear();
    for (int slot = pending.nextNotIn(backlog.waiting, 0);
        slot >= 0;
        slot = pending.nextNotIn(backlog.waiting, slot + 1)) {
      boolean isNew = connection.slots.baseline(slot) == 0;
      backlog.add(slot, nowNanos - (isNew ? NEW_ACTOR_WAIT_NANOS : flushNanos));
      list(slot, pending);
    }
    for (int i = 0; i < backlog.front.size(); i++) {
      list(backlog.front.getInt(i), pending);
    }
    for (int slot = urgent.next(0); slot >= 0; slot = urgent.next(slot + 1)) {
      list(slot, pending);
    }
    goRound(backlog, pending);
    longestWaitNanos = 0;
    for (int i = 0; i < candidates.size(); i++) {
      int slot = candidates.getInt(i);
      listed.remove(slot);
      if (nowNanos - backlog.sinceNanos(slot) > longestWaitNanos) {
        longestWaitNanos = nowNanos - backlog.sinceNanos(slot);
        oldest = slot;
      }
    }
    return longestWaitNanos;
  }

  /** Ranks the candidates; those in {@code urgent} go first. */
  RankedSlots rank(SendConnection connection, SlotSet urgent, long nowNanos) {
    Backlog backlog = connection.backlog;
    boolean rescues =
        longestWaitNanos > STARVING_NANOS && connection.world().tick() % TICKS_BETWEEN_RESCUES == 0;
    byRank.clear();
    byGain.clear();
    for (int i = 0; i < candidates.size(); i++) {
      int slot = candidates.getInt(i);
      double seconds = (nowNanos - backlog.sinceNanos(slot)) / 1e9;
      double rank = ViewPriority.at(connection, connection.actor(slot), seconds);
      byGain.add(slot, slot == oldest ? Double.POSITIVE_INFINITY : rank / seconds);
      byRank.add(
          slot,
          urgent.contains(slot)
              ? Double.POSITIVE_INFINITY
              : rescues && slot == oldest ? Double.MAX_VALUE : rank);
    }
    backlog.front.clear();
    if (connection.pending().size() > ROUND_SLOTS) {
      byGain.order();
      while (backlog.front.size() < FRONT_SLOTS && !byGain.isEmpty()) {
        backlog.front.add(byGain.takeFirst());
      }
    }
    byRank.order();
    return byRank;
  }

  private void goRound(Backlog backlog, SlotSet pending) {
    int from = backlog.cursor;
    boolean wrapped = false;
    for (int left = ROUND_SLOTS; left > 0; left--) {
      int slot = pending.next(backlog.cursor);
      if (slot < 0 && !wrapped) {
        wrapped = true;
        slot = pending.next(0);
      }
      if (slot < 0 || (wrapped && slot >= from)) {
        backlog.cursor = 0;
        return;
      }
      list(slot, pending);
      backlog.cursor = slot + 1;
    }
  }

  private void list(int slot, SlotSet pending) {
    if (pending.contains(slot) && !listed.contains(slot)) {
      listed.add(slot);
      candidates.add(slot);
    }
  }
}
