package dev.replication.internal.interest;

import dev.replication.ReplicationGraph;
import dev.replication.internal.state.ActorFlag;
import dev.replication.internal.state.ActorState;
import dev.replication.internal.state.Holders;
import dev.replication.internal.state.Holdings;
import dev.replication.internal.state.Link;
import dev.replication.internal.state.Movement;
import dev.replication.internal.state.NetworkObjectList;
import dev.replication.internal.state.Ownership;
import dev.replication.internal.state.World;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;

/** Works out which pairs of actor and connection may have a new answer, and queues them. */
final class Candidates {
  private final NetworkObjectList actors;
  private final Watchers watchers;
  private final @Nullable ReplicationGraph graph;
  private final RangeTracker ranges;
  private final IndexSet changed = new IndexSet();
  private final IndexSet alwaysRelevant = new IndexSet();
  private final IntArrayList forEveryone = new IntArrayList();
  private final IntArrayList forRecordings = new IntArrayList();
  private boolean anyViewChanged;

  Candidates(World world, Watchers watchers, @Nullable ReplicationGraph graph) {
    actors = world.objects();
    this.watchers = watchers;
    this.graph = graph;
    ranges = new RangeTracker(world);
  }

  void moved(int index, Movement place) {
    ranges.moved(index, place);
  }

  double leeway(int index, Movement place) {
    return ranges.leeway(index, place);
  }

  void changed(ActorState actor) {
    changed.add(actor.index());
  }

  void viewChanged(Watcher watcher) {
    watcher.viewChanged = true;
    anyViewChanged = true;
  }

  boolean hasNotes() {
    return anyViewChanged || !changed.isEmpty();
  }

  void remove(ActorState actor) {
    ranges.remove(actor);
    alwaysRelevant.remove(actor.index());
  }

  void remove(Watcher watcher) {
    ranges.removeViewers(watcher);
  }

  /** Samples the viewers and turns all notes into questions. */
  void collect(long tick) {
    anyViewChanged = false;
    for (int i = 0; i < watchers.size(); i++) {
      Watcher watcher = watchers.get(i);
      if (watcher.viewChanged) {
        restart(watcher);
      } else {
        watcher.look(graph);
      }
    }
    forEveryone.clear();
    forRecordings.clear();
    for (int index = changed.next(0); index >= 0; index = changed.next(index + 1)) {
      changed.remove(index);
      ActorState actor = actors.findAt(index);
      if (actor != null) {
        reconsider(actor);
      }
    }
    ranges.update(tick);
  }

  /** Returns the actors that the last {@link #collect} found for a connection beyond its queue. */
  IntArrayList sharedWith(Watcher watcher) {
    return watcher.audience.isReplay() ? forRecordings : forEveryone;
  }

  private void reconsider(ActorState actor) {
    ranges.place(actor);
    alwaysRelevant.set(actor.index(), actor.has(ActorFlag.ALWAYS_RELEVANT));
    forRecordings.add(actor.index());
    if (mayMatterAtAnyDistance(actor)) {
      forEveryone.add(actor.index());
      return;
    }
    Holders holders = actor.holders();
    for (int i = 0; i < holders.count(); i++) {
      Watcher holder = watchers.find(holders.audience(i));
      if (holder != null) {
        holder.ask(actor);
      }
    }
  }

  private static boolean mayMatterAtAnyDistance(ActorState actor) {
    return actor.has(ActorFlag.ALWAYS_RELEVANT)
        || actor.isController()
        || !actor.dependents().isEmpty()
        || actor.linked(Link.OWNER) != null
        || actor.linked(Link.INSTIGATOR) != null
        || actor.linked(Link.ATTACH_PARENT) != null;
  }

  /** Queues all that a connection holds or could get, as its players, groups or levels changed. */
  private void restart(Watcher watcher) {
    watcher.viewChanged = false;
    ranges.removeViewers(watcher);
    watcher.seatPlayers();
    watcher.look(graph);
    if (watcher.audience.isReplay()) {
      for (int index = 0; index < actors.indexLimit(); index++) {
        watcher.toAsk.add(index);
      }
      return;
    }
    for (Viewer viewer : watcher.viewers()) {
      Ownership.ownedTree(viewer.player, any -> false).forEach(watcher::ask);
      Ownership.ownedTree(viewer.target, any -> false).forEach(watcher::ask);
      viewer.target.dependents().forEach(watcher::ask);
    }
    for (int index = alwaysRelevant.next(0); index >= 0; index = alwaysRelevant.next(index + 1)) {
      watcher.toAsk.add(index);
    }
    Holdings holdings = watcher.holdings();
    for (int slot = 0; slot < holdings.slotLimit(); slot++) {
      ActorState held = holdings.actorAt(slot);
      if (held != null) {
        watcher.ask(held);
      }
    }
    ranges.addViewers(watcher);
  }
}
