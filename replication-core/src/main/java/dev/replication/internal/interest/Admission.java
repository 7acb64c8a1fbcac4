package dev.replication.internal.interest;

import dev.replication.NetExplanation.Reason;
import dev.replication.internal.state.ActorState;
import dev.replication.internal.state.Holdings;
import dev.replication.internal.state.NetworkObjectList;
import dev.replication.internal.state.Preloader;
import dev.replication.internal.state.SlotSet;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;

/** Puts the queued questions to {@link RelevancyRule}, and opens, keeps or closes accordingly. */
final class Admission {
  private static final int PRELOADS_EACH = 4;

  private final Preloader preloader;

  private final NetworkObjectList actors;
  private final CompareSchedule schedule;
  private final long timeoutNanos;
  private final RelevancyRule rule = new RelevancyRule();

  /** The actors judged for the connection at hand, so that none is judged twice. */
  private final SlotSet judged = new SlotSet();

  private final IntArrayList judgedList = new IntArrayList();

  // The first few openings of each connection, whose spawns are yet to be encoded.
  private final List<Holdings> openers = new ArrayList<>();
  private final IntArrayList openedSlots = new IntArrayList();
  private int openedByThisOne;

  Admission(NetworkObjectList actors, CompareSchedule schedule, long timeoutNanos) {
    this.actors = actors;
    preloader = new Preloader(actors);
    this.schedule = schedule;
    this.timeoutNanos = timeoutNanos;
  }

  /** Queues again the actors whose answer depends on the game's veto. */
  void repeatVetoes(Watcher watcher) {
    IntArrayList repeats = watcher.toAskNextFlush;
    watcher.toAsk.addElements(watcher.toAsk.size(), repeats.elements(), 0, repeats.size());
    repeats.clear();
  }

  /** Fetches the first few actors that each connection is about to open or close. */
  void preload(Watchers watchers, int from, int until, long nowNanos) {
    preloader.clear();
    for (int i = from; i < until; i++) {
      Watcher watcher = watchers.get(i);
      for (int asked = Math.min(watcher.toAsk.size(), PRELOADS_EACH) - 1; asked >= 0; asked--) {
        preloader.add(watcher.toAsk.getInt(asked));
      }
    }
    for (int i = from; i < until; i++) {
      Watcher watcher = watchers.get(i);
      int overdue = watcher.lingerers.peekOverdue(nowNanos, timeoutNanos);
      if (overdue >= 0) {
        preloader.add(watcher.holdings().actorIndexAt(overdue));
      }
    }
    preloader.fetchActors();
    preloader.fetchPlaces();
  }

  /** Judges a connection's queue and {@code shared}, and closes what has lingered long enough. */
  void update(Watcher watcher, IntArrayList shared, long nowNanos) {
    for (int i = 0; i < judgedList.size(); i++) {
      judged.remove(judgedList.getInt(i));
    }
    judgedList.clear();
    openedByThisOne = 0;
    IntArrayList queue = watcher.toAsk;
    for (int i = 0; i < shared.size(); i++) {
      decideOnce(shared.getInt(i), watcher, nowNanos);
    }
    for (int i = 0; i < queue.size(); i++) {
      decideOnce(queue.getInt(i), watcher, nowNanos);
    }
    queue.clear();
    closeExpired(watcher, nowNanos);
  }

  /** Has the spawns encoded that {@link #update} has noted, with their cache misses overlapping. */
  void prepareSpawns() {
    preloader.clear();
    for (int i = 0; i < openers.size(); i++) {
      int actorIndex = openers.get(i).actorIndexAt(openedSlots.getInt(i));
      preloader.add(actorIndex);
      preloader.keep(openers.get(i).preload(openedSlots.getInt(i), actorIndex));
    }
    preloader.fetchFields();
    for (int i = 0; i < openers.size(); i++) {
      openers.get(i).prepare(openedSlots.getInt(i));
    }
    openers.clear();
    openedSlots.clear();
  }

  /** Opens an actor that only distance keeps away, and returns its slot, or -1. */
  int bringInRange(ActorState actor, Watcher watcher, long nowNanos) {
    int slot = actor.holders().slotAt(watcher.audience);
    if (slot >= 0) {
      return slot;
    }
    Reason reason = judge(actor, watcher, true);
    if (mayStay(reason) && schedule.freshen(actor, watcher)) {
      reason = judge(actor, watcher, true);
    }
    if (!mayStay(reason)) {
      return -1;
    }
    slot = open(actor, watcher);
    if (!reason.isRelevant()) {
      watcher.lingerers.add(slot, nowNanos);
    }
    watcher.ask(actor); // It may have moved since the ranges were measured.
    return slot;
  }

  private void decideOnce(int index, Watcher watcher, long nowNanos) {
    ActorState actor = actors.findAt(index);
    if (actor != null && !judged.contains(index)) {
      judged.add(index);
      judgedList.add(index);
      decide(actor, watcher, nowNanos);
      askFollowers(actor, watcher);
    }
  }

  private void decide(ActorState actor, Watcher watcher, long nowNanos) {
    int slot = actor.holders().slotAt(watcher.audience);
    boolean held = slot >= 0;
    Reason reason = judge(actor, watcher, held);
    if (!held && reason.isRelevant() && schedule.freshen(actor, watcher)) {
      reason = judge(actor, watcher, false); // Its preReplication may have hidden it.
    }
    if (!held) {
      if (reason.isRelevant()) {
        noteOpened(watcher, open(actor, watcher));
      }
    } else if (reason == Reason.OUT_OF_RANGE) {
      watcher.lingerers.add(slot, nowNanos);
    } else {
      watcher.lingerers.remove(slot);
      if (!reason.isRelevant()) {
        watcher.holdings().close(slot);
      }
    }
  }

  private void noteOpened(Watcher watcher, int slot) {
    if (openedByThisOne++ < PRELOADS_EACH) {
      openers.add(watcher.holdings());
      openedSlots.add(slot);
    }
  }

  private static int open(ActorState actor, Watcher watcher) {
    int slot = watcher.holdings().open(actor);
    watcher.lingerers.remove(slot); // Its last actor may have been destroyed as it lingered.
    return slot;
  }

  private Reason judge(ActorState actor, Watcher watcher, boolean vetoWhenFar) {
    Reason reason = rule.judge(actor, watcher, vetoWhenFar);
    if (rule.askedVeto()) {
      watcher.toAskNextFlush.add(actor.index());
    }
    return reason;
  }

  private void closeExpired(Watcher watcher, long nowNanos) {
    int slot;
    while ((slot = watcher.lingerers.takeOverdue(nowNanos, timeoutNanos)) >= 0) {
      if (watcher.holdings().actorAt(slot) != null) {
        watcher.holdings().close(slot);
      }
    }
  }

  private static void askFollowers(ActorState leader, Watcher watcher) {
    if (!leader.dependents().isEmpty()) {
      for (ActorState dependent : leader.dependents()) {
        if (RelevancyRule.leaderOf(dependent) == leader) {
          watcher.ask(dependent);
        }
      }
    }
  }

  private static boolean mayStay(Reason reason) {
    return reason.isRelevant() || reason == Reason.OUT_OF_RANGE;
  }
}
