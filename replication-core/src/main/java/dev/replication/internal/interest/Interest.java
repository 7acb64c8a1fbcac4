package dev.replication.internal.interest;

import dev.replication.NetExplanation;
import dev.replication.NetViewer;
import dev.replication.ReplicationGraph;
import dev.replication.internal.state.ActorState;
import dev.replication.internal.state.Audience;
import dev.replication.internal.state.Movement;
import dev.replication.internal.state.NetworkObjectList;
import dev.replication.internal.state.Preloader;
import dev.replication.internal.state.ShadowStates;
import dev.replication.internal.state.World;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The stage that decides which actors are compared and which connections hold them. Its cost
 * follows what changed, not the size of the world. Owned by the ticking thread.
 *
 * <p>The game may change anything from any hook, so the methods that hear of changes only take
 * notes. {@link #compare} and {@link #updateRelevancy} act on them.
 */
public final class Interest {
  /** Hooks that keep changing things get this many goes; the rest waits for the next flush. */
  private static final int MAX_ROUNDS = 4;

  private final World world;
  private final @Nullable ReplicationGraph graph;
  private final NetworkObjectList actors;
  private final Watchers watchers = new Watchers();
  private final CompareSchedule schedule;
  private final Candidates candidates;
  private final Admission admission;
  private boolean started;
  private long startNanos;
  private boolean judging;

  /**
   * Makes the stage for a server's world. {@code changes} gets each actor found to have changed.
   */
  public Interest(
      World world,
      ShadowStates shadows,
      Consumer<ActorState> changes,
      long relevantTimeoutNanos,
      @Nullable ReplicationGraph graph) {
    this.world = world;
    this.graph = graph;
    actors = world.objects();
    schedule = new CompareSchedule(world, shadows, changes, watchers);
    candidates = new Candidates(world, watchers, graph);
    admission = new Admission(actors, schedule, relevantTimeoutNanos);
  }

  /** Notes a new actor. */
  public void spawned(ActorState actor) {
    schedule.scheduleChanged(actor);
    schedule.dueNow(actor.index());
    candidates.changed(actor);
  }

  /** Notes a new location. */
  public void moved(int actorIndex, Movement place) {
    if (judging) {
      // Some answers of this round are about the old location.
      candidates.changed(actors.at(actorIndex));
    } else {
      candidates.moved(actorIndex, place);
    }
  }

  /** Has an actor that has left its line compared in this flush. */
  public void strayed(int actorIndex) {
    schedule.dueNow(actorIndex);
  }

  /** Returns how far an actor may go from here before {@link #moved} must hear of it. */
  public double leeway(int actorIndex, Movement place) {
    return candidates.leeway(actorIndex, place);
  }

  /** Notes that something other than its location has changed who may see an actor. */
  public void relevancyChanged(ActorState actor) {
    candidates.changed(actor);
  }

  /** Notes a new frequency, dormancy or need for polling. */
  public void scheduleChanged(ActorState actor) {
    schedule.scheduleChanged(actor);
  }

  /** Has an actor compared when its frequency next allows. */
  public void dirty(ActorState actor) {
    schedule.dirty(actor);
  }

  /** Has an actor compared in the next flush. */
  public void dueNow(ActorState actor) {
    schedule.dueNow(actor.index());
  }

  /** Notes that a connection's players, view targets, groups or levels have changed. */
  public void viewChanged(Audience audience) {
    Watcher watcher = watchers.find(audience);
    if (watcher != null) {
      candidates.viewChanged(watcher);
    }
  }

  /** Starts choosing actors for a connection. */
  public void addAudience(Audience audience) {
    watchers.add(audience);
  }

  /** Forgets a connection, outside an update. The caller closes its slots. */
  public void removeAudience(Audience audience) {
    Watcher watcher = watchers.find(audience);
    if (watcher != null) {
      watchers.remove(watcher);
      candidates.remove(watcher);
    }
  }

  /** Forgets an ended actor after its last flush, while it still has its index. */
  public void remove(ActorState actor) {
    if (actors.hasIndexed(actor)) {
      schedule.remove(actor);
      candidates.remove(actor);
    }
  }

  /** Compares the actors that are due, and makes those that changed pending at their holders. */
  public void compare(long nowNanos) {
    if (!started) {
      started = true;
      startNanos = nowNanos;
    }
    world.courses().check();
    schedule.compareDue(nowNanos - startNanos);
  }

  /** Opens and closes actors at every connection. Afterwards each held actor has a shadow. */
  public void updateRelevancy(long nowNanos) {
    for (int i = 0; i < watchers.size(); i++) {
      admission.repeatVetoes(watchers.get(i));
    }
    int round = 0;
    do {
      if (schedule.hasQueued()) {
        schedule.compareQueued();
      }
      if (round == 0 || candidates.hasNotes()) {
        candidates.collect(world.tick());
        judgeCandidates(nowNanos);
      }
    } while (++round < MAX_ROUNDS && (schedule.hasQueued() || candidates.hasNotes()));
  }

  /** Opens an actor that is merely out of range, to linger there. Returns its slot, or -1. */
  public int bringInRange(ActorState actor, Audience audience, long nowNanos) {
    Watcher watcher = watchers.find(audience);
    return watcher == null || !actors.hasIndexed(actor)
        ? -1
        : admission.bringInRange(actor, watcher, nowNanos);
  }

  /** Returns an actor's rank at a connection, the highest over its viewers and never negative. */
  public double priority(ActorState actor, Audience audience, double secondsWaited) {
    List<? extends NetViewer> viewers = viewers(audience);
    double highest = viewers.isEmpty() ? actor.settings().priority() * secondsWaited : 0;
    for (int i = 0; i < viewers.size(); i++) {
      highest = Math.max(highest, ViewPriority.ask(actor, viewers.get(i), secondsWaited));
    }
    return highest;
  }

  /** Says why a connection does or does not have an actor. */
  public NetExplanation explain(ActorState actor, Audience audience) {
    boolean marked =
        actors.hasIndexed(actor)
            && (schedule.isMarked(actor) || world.courses().hasUncheckedMove(actor));
    return new Explainer(world, actor, audience, graph).explain(marked);
  }

  /** Returns a connection's viewers as of the last flush. The caller must not change the list. */
  public List<? extends NetViewer> viewers(Audience audience) {
    Watcher watcher = watchers.find(audience);
    return watcher == null ? List.of() : watcher.viewers();
  }

  private void judgeCandidates(long nowNanos) {
    judging = true;
    try {
      for (int from = 0; from < watchers.size(); from += Preloader.BATCH) {
        int until = Math.min(watchers.size(), from + Preloader.BATCH);
        admission.preload(watchers, from, until, nowNanos);
        for (int i = from; i < until; i++) {
          Watcher watcher = watchers.get(i);
          admission.update(watcher, candidates.sharedWith(watcher), nowNanos);
        }
        admission.prepareSpawns();
      }
    } finally {
      judging = false;
    }
  }
}
