package dev.replication.internal.interest;

import dev.replication.NetExplanation;
import dev.replication.ReplicationGraph;
import dev.replication.internal.snapshot.Schedule;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Connection;
import dev.replication.internal.world.Movement;
import dev.replication.internal.world.NetworkObjectList;
import dev.replication.internal.world.World;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The stage that decides which connections hold which actors. Its cost follows what changed, not
 * the size of the world. Owned by the ticking thread.
 *
 * <p>The game may change anything from any hook, so the methods that hear of changes only take
 * notes. {@link #update} acts on them.
 */
public final class Interest {
  /** Hooks that keep changing things get this many goes; the rest waits for the next flush. */
  private static final int MAX_ROUNDS = 4;

  private final World world;
  private final @Nullable ReplicationGraph graph;
  private final NetworkObjectList actors;

  /** The connections that take part, in the order of joining. */
  private final List<ConnectionView> views = new ArrayList<>();

  private final IdentityHashMap<Connection, ConnectionView> byConnection = new IdentityHashMap<>();
  private final RelevancyRule rule = new RelevancyRule();
  private final RangeTracker ranges;
  private final Schedule schedule;
  private final Candidates candidates;
  private final Admission admission;

  private boolean judging;

  /** Makes the stage for a server's world. */
  public Interest(
      World world, Schedule schedule, long relevantTimeoutNanos, @Nullable ReplicationGraph graph) {
    this.world = world;
    this.schedule = schedule;
    this.graph = graph;
    actors = world.objects();
    ranges = new RangeTracker();
    candidates = new Candidates(actors, ranges, byConnection, graph);
    admission = new Admission(actors, schedule, rule, relevantTimeoutNanos);
  }

  /** Notes a new location. */
  public void moved(int actorIndex, Movement place) {
    if (judging) {
      // Some answers of this round are about the old location.
      relevancyChanged(actors.at(actorIndex));
    } else {
      ranges.moved(actorIndex, place);
    }
  }

  /** Notes a new actor, or that something other than its location has changed who may see one. */
  public void relevancyChanged(ActorState actor) {
    candidates.changed(actor);
    rule.forgetAnswers();
  }

  /** Notes that a connection's players, view targets, groups or levels have changed. */
  public void viewChanged(Connection connection) {
    ConnectionView view = byConnection.get(connection);
    if (view != null) {
      candidates.viewChanged(view);
      rule.forgetAnswers();
    }
  }

  /** Starts choosing actors for a connection. */
  public void addConnection(Connection connection) {
    if (!byConnection.containsKey(connection)) {
      ConnectionView view = new ConnectionView(connection);
      byConnection.put(connection, view);
      views.add(view);
    }
  }

  /** Forgets a connection, outside an update. The caller closes its slots. */
  public void removeConnection(Connection connection) {
    ConnectionView view = byConnection.remove(connection);
    if (view != null) {
      views.remove(view);
      ranges.removeViewers(view);
    }
  }

  /** Forgets an ended actor after its last flush, while it still has its index. */
  public void remove(ActorState actor) {
    candidates.remove(actor);
  }

  /**
   * Opens and closes actors at every connection. What the hooks change meanwhile is sampled too, so
   * afterwards each held actor has a row.
   */
  public void update(long nowNanos) {
    for (int i = 0; i < views.size(); i++) {
      views.get(i).repeatVetoes();
    }
    int round = 0;
    do {
      if (schedule.hasQueued()) {
        schedule.sampleQueued();
      }
      if (round == 0 || candidates.hasNotes()) {
        candidates.collect(views);
        judgeCandidates(nowNanos);
      }
    } while (++round < MAX_ROUNDS && (schedule.hasQueued() || candidates.hasNotes()));
  }

  /** Opens an actor that is merely out of range, to linger there. Returns its slot, or -1. */
  public int bringInRange(ActorState actor, Connection connection, long nowNanos) {
    ConnectionView view = byConnection.get(connection);
    return view == null || !actors.hasIndexed(actor)
        ? -1
        : admission.bringInRange(actor, view, nowNanos);
  }

  /** Says why a connection does or does not have an actor. */
  public NetExplanation explain(ActorState actor, Connection connection) {
    return new Explainer(world, actor, connection, graph).explain(schedule.isMarked(actor));
  }

  private void judgeCandidates(long nowNanos) {
    judging = true;
    try {
      for (int i = 0; i < views.size(); i++) {
        admission.update(views.get(i), candidates.sharedWith(views.get(i)), nowNanos);
      }
    } finally {
      judging = false;
    }
  }
}
