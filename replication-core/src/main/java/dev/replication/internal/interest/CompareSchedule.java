package dev.replication.internal.interest;

import dev.replication.NetDormancy;
import dev.replication.internal.state.ActorShadow;
import dev.replication.internal.state.ActorState;
import dev.replication.internal.state.Holders;
import dev.replication.internal.state.NetworkObjectList;
import dev.replication.internal.state.Preloader;
import dev.replication.internal.state.ShadowStates;
import dev.replication.internal.state.World;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/**
 * Decides which actors are compared in a flush. An awake actor with polled fields is compared at
 * its frequency; any other only once it is marked, and until then it is not even visited.
 */
final class CompareSchedule {

  private final World world;
  private final ShadowStates shadows;
  private final NetworkObjectList actors;
  private final Consumer<ActorState> changes;
  private final Watchers watchers;
  private final Cadence cadence = new Cadence();
  private final TimerWheel timers = new TimerWheel();
  private final IndexSet polled = new IndexSet();
  private final Polling everyFlush = new Polling();
  private final IndexSet suspects = new IndexSet();
  private final IntConsumer suspect = suspects::add;
  private final IndexSet toReschedule = new IndexSet();
  private final IndexSet toTime = new IndexSet();
  private final IndexSet due = new IndexSet();

  /** Actors that the game has flushed or marked, which overrides dormancy. */
  private final IndexSet marked = new IndexSet();

  /** Partly dormant actors with a change that some holder slept through. */
  private final IndexSet sleptThrough = new IndexSet();

  private long nowNanos;

  private final Preloader preloader;

  CompareSchedule(
      World world, ShadowStates shadows, Consumer<ActorState> changes, Watchers watchers) {
    this.world = world;
    this.shadows = shadows;
    this.changes = changes;
    actors = world.objects();
    preloader = new Preloader(actors);
    this.watchers = watchers;
  }

  void scheduleChanged(ActorState actor) {
    toReschedule.add(actor.index());
  }

  void dirty(ActorState actor) {
    marked.add(actor.index());
    (actor.settings().isTimed() ? toTime : due).add(actor.index());
  }

  void dueNow(int index) {
    marked.add(index);
    due.add(index);
  }

  boolean isMarked(ActorState actor) {
    return marked.contains(actor.index());
  }

  void remove(ActorState actor) {
    int index = actor.index();
    cadence.forget(index);
    timers.remove(index);
    polled.remove(index);
    everyFlush.set(actor, false);
    marked.remove(index);
    sleptThrough.remove(index);
  }

  /** Compares all that is due at the start of a flush. Time counts from zero. */
  void compareDue(long nowNanos) {
    this.nowNanos = nowNanos;
    timers.expire(nowNanos, due);
    compareQueued();
    for (int i = everyFlush.nextSingle(0); i >= 0; i = everyFlush.nextSingle(i + 1)) {
      poll(actors.at(i));
    }
    everyFlush.findSuspects(suspect);
    int preloadedUpTo = -1;
    for (int i = suspects.next(0); i >= 0; i = suspects.next(i + 1)) {
      preloadedUpTo = i > preloadedUpTo ? preload(suspects, i) : preloadedUpTo;
      suspects.remove(i);
      poll(actors.at(i));
    }
  }

  boolean hasQueued() {
    return !due.isEmpty() || !toTime.isEmpty();
  }

  /** Compares what was queued. What the hooks queue meanwhile may be left for another call. */
  void compareQueued() {
    for (int i = toReschedule.next(0); i >= 0; i = toReschedule.next(i + 1)) {
      toReschedule.remove(i);
      if (actors.findAt(i) != null) {
        reschedule(actors.at(i));
      }
    }
    for (int i = toTime.next(0); i >= 0; i = toTime.next(i + 1)) {
      toTime.remove(i);
      if (actors.findAt(i) != null) {
        compareAt(i, cadence.allowedAt(actors.at(i), nowNanos));
      }
    }
    // The limit ends the loop even if every compare spawns another actor.
    int limit = actors.indexLimit();
    int preloadedUpTo = -1;
    for (int i = due.next(0); i >= 0 && i < limit; i = due.next(i + 1)) {
      if (i > preloadedUpTo) {
        preloadedUpTo = preload(due, i);
      }
      ActorState actor = actors.findAt(i);
      if (actor == null) {
        due.remove(i);
      } else {
        compare(actor);
      }
    }
  }

  /** Compares an actor if a new holder would get stale values, and returns whether it did. */
  boolean freshen(ActorState actor, Watcher newHolder) {
    boolean mayDiffer = polled.contains(actor.index()) || isMarked(actor);
    boolean stale =
        actor.shadow() == null
            || (mayDiffer && !wasComparedThisFlush(actor) && !newHolder.sleepsThrough(actor));
    if (!stale) {
      return false;
    }
    if (isPolledForSome(actor)) {
      // Holders that are awake catch up at its next turn.
      sleptThrough.add(actor.index());
      finish(actor, shadows.compare(actor));
    } else {
      finish(actor, compareForAll(actor));
    }
    return true;
  }

  /**
   * Pulls the next few actors of a set into the cache together, and returns the last one's index.
   */
  private int preload(IndexSet set, int from) {
    preloader.clear();
    int last = from;
    for (int i = from; i >= 0 && preloader.size() < Preloader.BATCH; i = set.next(i + 1)) {
      preloader.add(i);
      last = i;
    }
    preloader.fetchActors();
    preloader.fetchPlaces();
    preloader.fetchShadows();
    preloader.fetchSlots();
    return last;
  }

  private void reschedule(ActorState actor) {
    int index = actor.index();
    NetDormancy dormancy = actor.settings().dormancy();
    boolean asleep = dormancy == NetDormancy.DORMANT_ALL || dormancy == NetDormancy.INITIAL;
    boolean polls = !asleep && actor.replicates() && actor.needsPolling();
    polled.set(index, polls);
    everyFlush.set(actor, polls && !actor.settings().isTimed());
    if (!actor.settings().isTimed()) {
      cadence.forget(index);
      timers.remove(index);
    } else if (polls && !due.contains(index)) {
      compareAt(index, cadence.advance(actor, false, nowNanos));
    }
    if (isMarked(actor)) {
      toTime.add(index);
    }
  }

  private void compareAt(int index, long nanos) {
    if (nanos <= nowNanos) {
      due.add(index);
    } else {
      timers.put(index, nanos);
    }
  }

  private void poll(ActorState actor) {
    if (!wasComparedThisFlush(actor)) {
      compare(actor);
    }
  }

  private void compare(ActorState actor) {
    finish(actor, isPolledForSome(actor) ? compareForAwake(actor) : compareForAll(actor));
  }

  private boolean isPolledForSome(ActorState actor) {
    return actor.settings().dormancy() == NetDormancy.DORMANT_PARTIAL && !isMarked(actor);
  }

  private boolean compareForAll(ActorState actor) {
    boolean changed = shadows.compare(actor);
    if (sleptThrough.remove(actor.index()) || changed) {
      actor.holders().markPending();
    }
    return changed;
  }

  private boolean compareForAwake(ActorState actor) {
    boolean compared = false;
    boolean changed = false;
    Holders holders = actor.holders();
    for (int i = 0; i < holders.count(); i++) {
      Watcher watcher = watchers.find(holders.audience(i));
      if (watcher == null || watcher.sleepsThrough(actor)) {
        continue;
      }
      if (!compared) {
        compared = true;
        changed = shadows.compare(actor);
      }
      ActorShadow shadow = actor.shadow();
      int slot = holders.slot(i);
      if (shadow != null && shadow.lastChangedAt() > watcher.holdings().lastServedTick(slot)) {
        holders.audience(i).pending().add(slot);
      }
    }
    if (changed) {
      sleptThrough.add(actor.index());
    }
    // One of its own hooks has flushed it.
    return isMarked(actor) ? compareForAll(actor) || changed : changed;
  }

  /** Clears the marks only now, so that a setter in {@code preReplication} queues nothing more. */
  private void finish(ActorState actor, boolean changed) {
    int index = actor.index();
    due.remove(index);
    toTime.remove(index);
    marked.remove(index);
    everyFlush.compared(actor);
    if (changed) {
      changes.accept(actor);
    }
    if (actor.settings().isTimed()) {
      long beat = cadence.advance(actor, changed, nowNanos);
      if (polled.contains(index)) {
        timers.put(index, beat);
      } else {
        timers.remove(index);
      }
    }
  }

  private boolean wasComparedThisFlush(ActorState actor) {
    ActorShadow shadow = actor.shadow();
    return shadow != null && shadow.sampledAt() == world.tick();
  }
}
