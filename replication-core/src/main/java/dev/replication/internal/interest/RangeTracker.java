package dev.replication.internal.interest;

import dev.replication.internal.state.ActorState;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps each actor in the {@link RangeTier} of its cull distance, so that one far-seen actor does
 * not widen the search for all the others.
 */
final class RangeTracker {
  private final ActorTable actors;
  private final Anchors anchors = new Anchors();
  private final Int2ObjectOpenHashMap<RangeTier> tiersByNumber = new Int2ObjectOpenHashMap<>();
  private final List<RangeTier> tiers = new ArrayList<>();
  private final List<Viewer> viewers = new ArrayList<>();
  private final IndexSet anchored = new IndexSet();
  private final IndexSet strayed = new IndexSet();

  RangeTracker(ActorTable actors) {
    this.actors = actors;
  }

  /** Only takes a note. Most moves stay within the margin, and need not even that. */
  void moved(ActorState actor) {
    int index = actor.index();
    if (anchored.contains(index) && tierFor(anchors.cullDistance(index)).hasStrayed(actor)) {
      strayed.add(index);
    }
  }

  /** Takes in a new or changed actor, and has it judged for every viewer in range. */
  void place(ActorState actor) {
    remove(actor);
    tierFor(actor.cullDistance()).add(actor);
    anchored.add(actor.index());
  }

  void remove(ActorState actor) {
    int index = actor.index();
    if (anchored.remove(index)) {
      strayed.remove(index);
      tierFor(anchors.cullDistance(index)).remove(actor);
    }
  }

  /** Takes in a connection's viewers, and has all judged that is in their range. */
  void addViewers(Watcher watcher) {
    for (Viewer viewer : watcher.viewers()) {
      viewers.add(viewer);
      tiers.forEach(tier -> tier.addViewer(viewer));
    }
  }

  void removeViewers(Watcher watcher) {
    viewers.removeIf(viewer -> viewer.watcher == watcher);
    tiers.forEach(tier -> tier.removeViewers(watcher));
  }

  /** Has every pair judged that has come into range or gone out of it. */
  void update() {
    for (int index = strayed.next(0); index >= 0; index = strayed.next(index + 1)) {
      strayed.remove(index);
      tierFor(anchors.cullDistance(index)).reanchor(actors.get(index));
    }
    for (int i = 0; i < tiers.size(); i++) {
      tiers.get(i).update();
    }
  }

  private RangeTier tierFor(double cullDistance) {
    int number = RangeTier.numberFor(cullDistance);
    RangeTier tier = tiersByNumber.get(number);
    if (tier == null) {
      tier = new RangeTier(number, actors, anchors);
      tiersByNumber.put(number, tier);
      tiers.add(tier);
      viewers.forEach(tier::addViewer);
    }
    return tier;
  }
}
