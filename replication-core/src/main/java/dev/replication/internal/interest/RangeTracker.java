package dev.replication.internal.interest;

import dev.replication.internal.support.IndexSet;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Movement;
import dev.replication.internal.world.NetworkObjectList;
import dev.replication.internal.world.World;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps each actor in the {@link RangeTier} of its cull distance, so that one far-seen actor does
 * not widen the search for all the others.
 */
final class RangeTracker {
  /** How far apart actors that have come to rest are looked for. */
  private static final int TICKS_BETWEEN_SETTLING = 128;

  private final World world;
  private final NetworkObjectList actors;
  private final Anchors anchors = new Anchors();
  private final Leashes leashes = new Leashes();
  private final Int2ObjectOpenHashMap<RangeTier> tiersByNumber = new Int2ObjectOpenHashMap<>();
  private final List<RangeTier> tiers = new ArrayList<>();
  private final List<Viewer> viewers = new ArrayList<>();
  private final IndexSet strayed = new IndexSet();
  private final IndexSet movedLately = new IndexSet();
  private long settledAt;

  RangeTracker(World world) {
    this.world = world;
    actors = world.objects();
  }

  /** Only takes a note. Most moves stay within the margin, and need not even that. */
  void moved(int index, Movement place) {
    movedLately.add(index);
    if (!anchors.restless.contains(index)) {
      if (anchors.contains(index)) {
        anchors.restless.add(index);
        strayed.add(index);
      }
    } else if (!strayed.contains(index) && leashes.hasStrayed(index, place)) {
      strayed.add(index);
    }
  }

  /** Takes in a new or changed actor, and has it judged for every viewer in range. */
  void place(ActorState actor) {
    remove(actor);
    tierFor(actor.cullDistance()).add(actor);
  }

  void remove(ActorState actor) {
    int index = actor.index();
    if (anchors.contains(index)) {
      strayed.remove(index);
      anchors.restless.remove(index);
      tierFor(anchors.cullDistance(index)).remove(index);
    }
  }

  /** Takes in a connection's viewers, and has all judged that is in their range. */
  void addViewers(ConnectionView view) {
    for (Viewer viewer : view.viewers()) {
      viewers.add(viewer);
      tiers.forEach(tier -> tier.addViewer(viewer));
    }
  }

  void removeViewers(ConnectionView view) {
    viewers.removeIf(viewer -> viewer.view == view);
    tiers.forEach(tier -> tier.removeViewers(view));
  }

  /** Has every pair judged that has come into range or gone out of it. */
  void update(long tick) {
    if (tick - settledAt >= TICKS_BETWEEN_SETTLING) {
      settledAt = tick;
      settle();
    }
    for (int index = strayed.next(0); index >= 0; index = strayed.next(index + 1)) {
      strayed.remove(index);
      RangeTier tier = tierFor(anchors.cullDistance(index));
      tier.reanchor(actors.at(index));
      leashes.tie(actors.at(index), tier.squaredMargin());
    }
    for (int i = 0; i < tiers.size(); i++) {
      tiers.get(i).update();
    }
  }

  /** Anchors the actors that have come to rest where they stand, which makes them cheap again. */
  private void settle() {
    IndexSet restless = anchors.restless;
    for (int index = restless.next(0); index >= 0; index = restless.next(index + 1)) {
      if (!movedLately.remove(index)) {
        restless.remove(index);
        strayed.add(index);
      }
    }
  }

  private RangeTier tierFor(double cullDistance) {
    int number = RangeTier.numberFor(cullDistance);
    RangeTier tier = tiersByNumber.get(number);
    if (tier == null) {
      tier = new RangeTier(number, world, anchors);
      tiersByNumber.put(number, tier);
      tiers.add(tier);
      viewers.forEach(tier::addViewer);
    }
    return tier;
  }
}
