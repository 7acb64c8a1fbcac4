package dev.replication.internal.interest;

import dev.replication.NetExplanation.Reason;
import dev.replication.internal.snapshot.Schedule;
import dev.replication.internal.support.SlotSet;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.NetworkObjectList;
import it.unimi.dsi.fastutil.ints.Int2LongLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** Puts the queued questions to {@link RelevancyRule}, and opens, keeps or closes accordingly. */
final class Admission {

  private final NetworkObjectList actors;
  private final Schedule schedule;
  private final long timeoutNanos;
  private final RelevancyRule rule;

  /** The actors judged for the connection at hand, so that none is judged twice. */
  private final SlotSet judged = new SlotSet();

  private final IntArrayList judgedList = new IntArrayList();

  Admission(NetworkObjectList actors, Schedule schedule, RelevancyRule rule, long timeoutNanos) {
    this.actors = actors;
    this.schedule = schedule;
    this.rule = rule;
    this.timeoutNanos = timeoutNanos;
  }

  /** Judges a connection's queue and {@code shared}, and closes what has lingered long enough. */
  void update(ConnectionView view, IntArrayList shared, long nowNanos) {
    for (int i = 0; i < judgedList.size(); i++) {
      judged.remove(judgedList.getInt(i));
    }
    judgedList.clear();
    rule.forgetAnswers();
    IntArrayList queue = view.toAsk;
    for (int i = 0; i < shared.size(); i++) {
      decideOnce(shared.getInt(i), view, nowNanos);
    }
    for (int i = 0; i < queue.size(); i++) {
      decideOnce(queue.getInt(i), view, nowNanos);
    }
    queue.clear();
    closeExpired(view, nowNanos);
  }

  /** Opens an actor that only distance keeps away, and returns its slot, or -1. */
  int bringInRange(ActorState actor, ConnectionView view, long nowNanos) {
    int slot = actor.holders().slotAt(view.connection);
    if (slot >= 0) {
      return slot;
    }
    rule.forgetAnswers();
    Reason reason = judge(actor, view, true);
    if (mayStay(reason) && schedule.prepare(actor, view.connection)) {
      reason = judge(actor, view, true);
    }
    if (!mayStay(reason)) {
      return -1;
    }
    slot = open(actor, view);
    if (!reason.isRelevant()) {
      view.lingeringSinceNanos.putIfAbsent(slot, nowNanos);
    }
    view.ask(actor); // It may have moved since the ranges were measured.
    return slot;
  }

  private void decideOnce(int index, ConnectionView view, long nowNanos) {
    ActorState actor = actors.findAt(index);
    if (actor != null && !judged.contains(index)) {
      judged.add(index);
      judgedList.add(index);
      decide(actor, view, nowNanos);
      askFollowers(actor, view);
    }
  }

  private void decide(ActorState actor, ConnectionView view, long nowNanos) {
    int slot = actor.holders().slotAt(view.connection);
    boolean held = slot >= 0;
    Reason reason = judge(actor, view, held);
    if (!held && reason.isRelevant() && schedule.prepare(actor, view.connection)) {
      reason = judge(actor, view, false); // Its preReplication may have hidden it.
    }
    if (!held) {
      if (reason.isRelevant()) {
        open(actor, view);
      }
    } else if (reason == Reason.OUT_OF_RANGE) {
      view.lingeringSinceNanos.putIfAbsent(slot, nowNanos);
    } else {
      view.lingeringSinceNanos.remove(slot);
      if (!reason.isRelevant()) {
        view.connection.close(slot);
      }
    }
  }

  private static int open(ActorState actor, ConnectionView view) {
    int slot = view.connection.open(actor);
    view.lingeringSinceNanos.remove(slot); // Its last actor may have been destroyed as it lingered.
    return slot;
  }

  private Reason judge(ActorState actor, ConnectionView view, boolean vetoWhenFar) {
    Reason reason = rule.judge(actor, view, vetoWhenFar);
    if (rule.askedVeto()) {
      view.toAskNextFlush.add(actor.index());
    }
    return reason;
  }

  private void closeExpired(ConnectionView view, long nowNanos) {
    Int2LongLinkedOpenHashMap lingering = view.lingeringSinceNanos;
    for (int left = lingering.size(); left > 0; left--) {
      int slot = lingering.firstIntKey();
      if (nowNanos - lingering.get(slot) < timeoutNanos) {
        return;
      }
      lingering.remove(slot);
      if (view.connection.actorAt(slot) != null && view.connection.isAwaited(slot)) {
        lingering.put(slot, nowNanos); // It lingers on, as a call waits for its state.
      } else if (view.connection.actorAt(slot) != null) {
        view.connection.close(slot);
      }
    }
  }

  private static void askFollowers(ActorState leader, ConnectionView view) {
    if (!leader.dependents().isEmpty()) {
      for (ActorState dependent : leader.dependents()) {
        if (RelevancyRule.leaderOf(dependent) == leader) {
          view.ask(dependent);
        }
      }
    }
  }

  private static boolean mayStay(Reason reason) {
    return reason.isRelevant() || reason == Reason.OUT_OF_RANGE;
  }
}
