package dev.replication.internal.interest;

import dev.replication.NetExplanation.Reason;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Link;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;

/**
 * What {@link RelevancyRule} has worked out about the actors that others follow, for the connection
 * at hand. Without it, judging each actor of a long chain would walk the whole chain each time.
 */
final class Answers {
  static final long NONE = -1;

  private static final Reason[] REASONS = Reason.values();
  private static final int KEPT_CAPACITY = 64;
  private static final int REASON_SHIFT = 32;
  private static final int VETO_SHIFT = 40;

  private final Long2LongOpenHashMap known = new Long2LongOpenHashMap();
  private long changes;

  Answers() {
    known.defaultReturnValue(NONE);
  }

  /** Returns the number of a way of asking. It is negative, unlike an actor's index. */
  static int question(int seat, boolean vetoWhenFar) {
    return ~(2 * seat + (vetoWhenFar ? 1 : 0));
  }

  static Reason reason(long answer) {
    return REASONS[(byte) (answer >>> REASON_SHIFT)];
  }

  /** Returns the index of the actor that an answer is about. */
  static int decidedBy(long answer) {
    return (int) answer;
  }

  static boolean askedVeto(long answer) {
    return answer >>> VETO_SHIFT != 0;
  }

  void clear() {
    changes++;
    if (!known.isEmpty()) {
      known.clear();
      known.trim(KEPT_CAPACITY);
    }
  }

  /** Returns how often it has been cleared. */
  long changes() {
    return changes;
  }

  long get(ActorState actor, int question) {
    return known.get(key(actor, question));
  }

  void put(ActorState actor, int question, Reason reason, ActorState decidedBy, boolean askedVeto) {
    long flags = (askedVeto ? 1L << VETO_SHIFT : 0) | (long) reason.ordinal() << REASON_SHIFT;
    known.put(key(actor, question), flags | decidedBy.index());
  }

  /** Returns whether {@code target} is among an actor's owners, with no controller in between. */
  boolean isBelow(ActorState actor, ActorState target) {
    ActorState last = actor;
    while (last != null && last != target && known.get(key(last, target.index())) == NONE) {
      last = last.isController() ? null : last.linked(Link.OWNER);
    }
    boolean below = last != null && (last == target || known.get(key(last, target.index())) == 1);
    for (ActorState at = actor; at != null && at != last; ) {
      if (at.index() >= 0) {
        known.put(key(at, target.index()), below ? 1 : 0);
      }
      at = at.isController() ? null : at.linked(Link.OWNER);
    }
    return below;
  }

  private static long key(ActorState actor, int question) {
    return (long) question << 32 | Integer.toUnsignedLong(actor.index());
  }
}
