package dev.replication.internal.interest;

import dev.replication.ReplicationGraph;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Connection;
import it.unimi.dsi.fastutil.ints.Int2LongLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What this stage keeps for one connection: its viewers, and the actors to judge for it. */
final class ConnectionView {
  final Connection connection;

  /** The indexes of the actors to judge in this flush. Repeats and stale ones do no harm. */
  final IntArrayList toAsk = new IntArrayList();

  /** Those whose answer came from the game's veto, which may change without notice. */
  final IntArrayList toAskNextFlush = new IntArrayList();

  /** By slot, earliest first: since when each held actor that is out of range has been so. */
  final Int2LongLinkedOpenHashMap lingeringSinceNanos = new Int2LongLinkedOpenHashMap();

  boolean viewChanged = true;
  private List<Viewer> viewers = List.of();

  ConnectionView(Connection connection) {
    this.connection = connection;
  }

  List<Viewer> viewers() {
    return viewers;
  }

  void ask(ActorState actor) {
    if (actor.index() >= 0) {
      ask(actor.index());
    }
  }

  void ask(int actorIndex) {
    toAsk.add(actorIndex);
  }

  /** Queues again the actors whose answer depends on the game's veto. */
  void repeatVetoes() {
    toAsk.addElements(toAsk.size(), toAskNextFlush.elements(), 0, toAskNextFlush.size());
    toAskNextFlush.clear();
  }

  /** Makes the viewers match the connection's players. */
  void seatPlayers() {
    List<Viewer> seated = new ArrayList<>(1);
    for (ActorState player : connection.players()) {
      Viewer viewer = viewerOf(player);
      viewer.aim();
      seated.add(viewer);
    }
    viewers = List.copyOf(seated);
  }

  /** Samples each viewer, and what the graph adds for it. */
  void look(@Nullable ReplicationGraph graph) {
    for (int i = 0; i < viewers.size(); i++) {
      viewers.get(i).look();
      if (graph != null) {
        viewers.get(i).gather(graph);
      }
    }
  }

  private Viewer viewerOf(ActorState player) {
    for (Viewer viewer : viewers) {
      if (viewer.player == player) {
        return viewer;
      }
    }
    return new Viewer(this, player);
  }
}
