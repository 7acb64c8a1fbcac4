package dev.replication.internal.interest;

import dev.replication.ReplicationGraph;
import dev.replication.internal.support.IndexSet;
import dev.replication.internal.world.ActorFlag;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Connection;
import dev.replication.internal.world.Holders;
import dev.replication.internal.world.Link;
import dev.replication.internal.world.NetworkObjectList;
import dev.replication.internal.world.Ownership;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Works out which pairs of actor and connection may have a new answer, and queues them. */
final class Candidates {
  private final NetworkObjectList actors;
  private final Map<Connection, ConnectionView> views;
  private final @Nullable ReplicationGraph graph;
  private final RangeTracker ranges;
  private final IndexSet changed = new IndexSet();
  private final IndexSet alwaysRelevant = new IndexSet();
  private final IntArrayList forEveryone = new IntArrayList();
  private final IntArrayList forRecordings = new IntArrayList();
  private boolean anyViewChanged;

  Candidates(
      NetworkObjectList actors,
      RangeTracker ranges,
      Map<Connection, ConnectionView> views,
      @Nullable ReplicationGraph graph) {
    this.actors = actors;
    this.views = views;
    this.graph = graph;
    this.ranges = ranges;
  }

  void changed(ActorState actor) {
    changed.add(actor.index());
  }

  void viewChanged(ConnectionView view) {
    view.viewChanged = true;
    anyViewChanged = true;
  }

  boolean hasNotes() {
    return anyViewChanged || !changed.isEmpty();
  }

  void remove(ActorState actor) {
    ranges.remove(actor.index());
    alwaysRelevant.remove(actor.index());
  }

  /** Samples the viewers and turns all notes into questions. */
  void collect(List<ConnectionView> inOrder) {
    anyViewChanged = false;
    for (int i = 0; i < inOrder.size(); i++) {
      ConnectionView view = inOrder.get(i);
      if (view.viewChanged) {
        restart(view);
      } else {
        view.look(graph);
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
    ranges.update();
  }

  /** Returns the actors that the last {@link #collect} found for a connection beyond its queue. */
  IntArrayList sharedWith(ConnectionView view) {
    return view.connection.isReplay() ? forRecordings : forEveryone;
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
      ConnectionView holder = views.get(holders.connection(i));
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
  private void restart(ConnectionView view) {
    view.viewChanged = false;
    ranges.removeViewers(view);
    view.seatPlayers();
    view.connection.setViewers(view.viewers());
    view.look(graph);
    if (view.connection.isReplay()) {
      for (int index = 0; index < actors.indexLimit(); index++) {
        view.ask(index);
      }
      return;
    }
    for (Viewer viewer : view.viewers()) {
      Ownership.ownedTree(viewer.player, any -> false).forEach(view::ask);
      Ownership.ownedTree(viewer.target, any -> false).forEach(view::ask);
      viewer.target.dependents().forEach(view::ask);
    }
    for (int index = alwaysRelevant.next(0); index >= 0; index = alwaysRelevant.next(index + 1)) {
      view.ask(index);
    }

    for (int slot = 0; slot < view.connection.slotLimit(); slot++) {
      ActorState held = view.connection.actorAt(slot);
      if (held != null) {
        view.ask(held);
      }
    }
    ranges.addViewers(view);
  }
}
