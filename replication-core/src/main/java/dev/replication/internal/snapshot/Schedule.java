package dev.replication.internal.snapshot;

import dev.replication.NetDormancy;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.support.IndexSet;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Connection;
import dev.replication.internal.world.Holders;
import dev.replication.internal.world.Hook;
import dev.replication.internal.world.NetSettings;
import dev.replication.internal.world.NetworkObjectList;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.World;
import java.util.Arrays;

/**
 * Decides which actors are sampled in a flush, and makes those that changed pending at their
 * holders.
 *
 * <p>An awake actor with polled fields is looked at as often as its frequency allows; any other
 * only once it is marked, and until then it is not even visited. The game may mark from any hook,
 * so the methods that hear of it only take notes.
 */
public final class Schedule {
  private final World world;
  private final Snapshots snapshots;
  private final NetworkObjectList actors;
  private final PushSweep sweep;
  private final boolean checksAllPushFields;
  private final Cadence cadence = new Cadence();
  private final TimerWheel timers = new TimerWheel();
  private final IndexSet polled = new IndexSet();

  /** Those polled in every flush that a probe cannot answer for, as game code has to run first. */
  private final IndexSet visited = new IndexSet();

  private final IndexSet toReschedule = new IndexSet();
  private final IndexSet toTime = new IndexSet();
  private final IndexSet due = new IndexSet();

  /** Actors that have moved, and whose fields need no look unless a mark or a probe says so. */
  private final IndexSet moved = new IndexSet();

  /** Actors that the game has flushed or marked, which overrides dormancy. */
  private final IndexSet marked = new IndexSet();

  /** Partly dormant actors with a change that some holder slept through. */
  private final IndexSet sleptThrough = new IndexSet();

  private long nowNanos;

  /** Makes the schedule of a server's world. */
  public Schedule(World world, Snapshots snapshots, boolean checksAllPushFields) {
    this.world = world;
    this.snapshots = snapshots;
    this.checksAllPushFields = checksAllPushFields;
    actors = world.objects();
    sweep = new PushSweep(world, snapshots);
  }

  /** Notes a new frequency, dormancy or need for polling. */
  public void scheduleChanged(ActorState actor) {
    toReschedule.add(actor.index());
  }

  /** Has an actor sampled when its frequency next allows. */
  public void dirty(ActorState actor) {
    marked.add(actor.index());
    (actor.settings().isTimed() ? toTime : due).add(actor.index());
  }

  /** Notes a new location, rotation or velocity. */
  public void movementChanged(ActorState actor) {
    if (snapshots.isSealed()
        && actor.settings().isAwake()
        && !actor.settings().isTimed()
        && !hasHooks(actor)) {
      moved.add(actor.index());
    } else {
      dirty(actor);
    }
  }

  /** Has an actor sampled in the next flush. */
  public void dueNow(ActorState actor) {
    marked.add(actor.index());
    due.add(actor.index());
  }

  /** Returns whether an actor has a change that awaits its sample. */
  public boolean isMarked(ActorState actor) {
    return actors.hasIndexed(actor)
        && (marked.contains(actor.index()) || moved.contains(actor.index()));
  }

  /** Forgets an ended actor after its last flush, while it still has its index. */
  public void remove(ActorState actor) {
    int index = actor.index();
    cadence.forget(index);
    timers.remove(index);
    polled.remove(index);
    visited.remove(index);
    marked.remove(index);
    moved.remove(index);
    sleptThrough.remove(index);
    snapshots.remove(actor);
  }

  /** Samples all that is due at the start of a flush, at a time since the server started. */
  public void sampleDue(long timeNanos) {
    nowNanos = timeNanos;
    if (checksAllPushFields) {
      sweep.checkAll();
    } else {
      sweep.advance();
    }
    timers.expire(nowNanos, due);
    takeNotes();
    // Hooks first, so that the probes find what they write into other actors.
    for (int i = visited.next(0); i >= 0; i = visited.next(i + 1)) {
      sample(actors.at(i));
    }
    snapshots.poll(due);
    for (int i = moved.next(0); i >= 0; i = moved.next(i + 1)) {
      moved.remove(i);
      if (!due.contains(i) && snapshots.sampleMovement(actors.at(i))) {
        actors.at(i).holders().markPending();
      }
    }
    sampleQueued();
  }

  /** Returns whether a hook has queued an actor since. */
  public boolean hasQueued() {
    return !due.isEmpty() || !toTime.isEmpty();
  }

  /** Samples what was queued. What the hooks queue meanwhile may be left for another call. */
  public void sampleQueued() {
    takeNotes();
    // The limit ends the loop even if every hook spawns another actor.
    int limit = actors.indexLimit();
    for (int i = due.next(0); i >= 0 && i < limit; i = due.next(i + 1)) {
      ActorState actor = actors.findAt(i);
      if (actor == null) {
        due.remove(i);
      } else {
        sample(actor);
      }
    }
  }

  /**
   * Gets an actor ready for a new holder. Returns whether it had to sample it, and so ran its
   * hooks.
   */
  public boolean prepare(ActorState actor, Connection newHolder) {
    boolean sampled = freshen(actor, newHolder);
    snapshots.prepareForHolder(actor);
    return sampled;
  }

  private boolean freshen(ActorState actor, Connection newHolder) {
    ActorRow row = snapshots.find(actor);
    int index = actor.index();
    boolean isFresh =
        row != null
            && (row.sampledAt == world.tick()
                || (!marked.contains(index)
                    && (!polled.contains(index)
                        || Dormancy.sleepsFor(actor, newHolder.viewers()))));
    if (isFresh) {
      return false;
    }
    if (isPolledForSome(actor)) {
      // Holders that are awake catch up at its next turn.
      sleptThrough.add(index);
      finish(actor, snapshots.sample(actor));
    } else {
      finish(actor, sampleForAll(actor));
    }
    return true;
  }

  private void takeNotes() {
    for (int i = toReschedule.next(0); i >= 0; i = toReschedule.next(i + 1)) {
      toReschedule.remove(i);
      if (actors.findAt(i) != null) {
        reschedule(actors.at(i));
      }
    }
    for (int i = toTime.next(0); i >= 0; i = toTime.next(i + 1)) {
      toTime.remove(i);
      if (actors.findAt(i) != null) {
        sampleAt(i, cadence.allowedAt(actors.at(i), nowNanos));
      }
    }
  }

  private void reschedule(ActorState actor) {
    int index = actor.index();
    if (moved.remove(index)) {
      dueNow(actor); // It moved under its old settings.
    }
    NetSettings settings = actor.settings();
    boolean partial = settings.dormancy() == NetDormancy.DORMANT_PARTIAL;
    boolean polls = (settings.isAwake() || partial) && actor.replicates() && needsPolling(actor);
    boolean everyFlush = polls && !settings.isTimed();
    boolean needsVisit = everyFlush && (partial || needsVisit(actor));
    polled.set(index, polls);
    visited.set(index, needsVisit);
    snapshots.setProbed(actor, everyFlush && !needsVisit);
    if (!settings.isTimed()) {
      cadence.forget(index);
      timers.remove(index);
    } else if (polls && !due.contains(index)) {
      sampleAt(index, cadence.advance(actor, false, nowNanos));
    }
    if (marked.contains(index)) {
      toTime.add(index);
    }
  }

  private static boolean needsPolling(ActorState actor) {
    return isPolled(actor) || actor.allComponents().stream().anyMatch(Schedule::isPolled);
  }

  private static boolean isPolled(ObjectState object) {
    RepLayout layout = object.layout();
    return layout != null
        && object.replicates()
        && (layout.hasPolledFields()
            || (object.overrides(Hook.PRE_REPLICATION) && !layout.hasPushFields()));
  }

  private boolean needsVisit(ActorState actor) {
    ActorRow row = snapshots.find(actor);
    return hasHooks(actor)
        || (row != null
            && (row.lacksValues() || Arrays.stream(row.components).anyMatch(Row::lacksValues)));
  }

  private static boolean hasHooks(ActorState actor) {
    return actor.overrides(Hook.PRE_REPLICATION) || actor.hasComponentHooks();
  }

  private void sampleAt(int index, long nanos) {
    if (nanos <= nowNanos) {
      due.add(index);
    } else {
      timers.put(index, nanos);
    }
  }

  private void sample(ActorState actor) {
    finish(actor, isPolledForSome(actor) ? sampleForAwake(actor) : sampleForAll(actor));
  }

  private boolean isPolledForSome(ActorState actor) {
    return actor.settings().dormancy() == NetDormancy.DORMANT_PARTIAL
        && !marked.contains(actor.index());
  }

  private boolean sampleForAll(ActorState actor) {
    boolean changed = snapshots.sample(actor);
    if (sleptThrough.remove(actor.index()) || changed) {
      actor.holders().markPending();
    }
    return changed;
  }

  private boolean sampleForAwake(ActorState actor) {
    boolean sampled = false;
    boolean changed = false;
    Holders holders = actor.holders();
    for (int i = 0; i < holders.count(); i++) {
      Connection holder = holders.connection(i);
      if (Dormancy.sleepsFor(actor, holder.viewers())) {
        continue;
      }
      if (!sampled) {
        sampled = true;
        changed = snapshots.sample(actor);
      }
      if (snapshots.at(actor.index()).lastChangedAt() > holder.lastServedTick(holders.slot(i))) {
        holder.pending().add(holders.slot(i));
      }
    }
    if (changed) {
      sleptThrough.add(actor.index());
    }
    // One of its own hooks has flushed it.
    return marked.contains(actor.index()) ? sampleForAll(actor) || changed : changed;
  }

  /** Clears the marks only now, so that a setter in {@code preReplication} queues nothing more. */
  private void finish(ActorState actor, boolean changed) {
    int index = actor.index();
    due.remove(index);
    toTime.remove(index);
    marked.remove(index);
    if (actor.settings().isTimed()) {
      long beat = cadence.advance(actor, changed, nowNanos);
      if (polled.contains(index)) {
        timers.put(index, beat);
      } else {
        timers.remove(index);
      }
    }
  }
}
