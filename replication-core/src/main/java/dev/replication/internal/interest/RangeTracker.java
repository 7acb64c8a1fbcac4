package dev.replication.internal.interest;

import dev.replication.internal.support.IndexSet;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Movement;
import dev.replication.internal.world.NetworkObjectList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each actor in the {@link RangeTier} of its cull distance, so that one far-seen actor does
 * not widen the search for all the others.
 */
final class RangeTracker {
  private final List<RangeTier> tiers = new ArrayList<>();
  private final List<Viewer> viewers = new ArrayList<>();
  private @Nullable TrackedActor[] byIndex = new TrackedActor[0];

  /** The actors that are too far from their grid positions. */
  private final IndexSet stale = new IndexSet();

  private final Point position = new Point();

  /** Only takes a note. Most moves stay within the margin, and need not even that. */
  void moved(int index, Movement place) {
    TrackedActor actor = find(index);
    if (actor != null) {
      actor.movement = place;
      // This share of its own cull distance is no more than its tier's margin.
      if (actor.distanceTo(place) > actor.cullDistance * RangeTier.MARGIN_SHARE) {
        stale.add(index);
      }
    }
  }

  /** Takes in a new or changed actor, and has it judged for every viewer in range. */
  void place(ActorState state) {
    int index = state.index();
    remove(index);
    if (index >= byIndex.length) {
      byIndex = Arrays.copyOf(byIndex, NetworkObjectList.capacityFor(index));
    }
    TrackedActor actor = new TrackedActor(index, state.cullDistance());
    byIndex[index] = actor;
    position.set(state.movement());
    tierOf(actor).add(actor, position);
  }

  void remove(int index) {
    TrackedActor actor = find(index);
    if (actor != null) {
      byIndex[index] = null;
      stale.remove(index);
      tierOf(actor).remove(actor);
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
  void update() {
    for (int index = stale.next(0); index >= 0; index = stale.next(index + 1)) {
      stale.remove(index);
      TrackedActor actor = Objects.requireNonNull(byIndex[index]);
      position.set(Objects.requireNonNull(actor.movement));
      tierOf(actor).move(actor, position);
    }
    for (int i = 0; i < tiers.size(); i++) {
      tiers.get(i).update();
    }
  }

  private @Nullable TrackedActor find(int index) {
    return index < byIndex.length ? byIndex[index] : null;
  }

  private RangeTier tierOf(TrackedActor actor) {
    int exponent = RangeTier.exponentFor(actor.cullDistance);
    for (int i = 0; i < tiers.size(); i++) {
      if (tiers.get(i).exponent == exponent) {
        return tiers.get(i);
      }
    }
    RangeTier tier = new RangeTier(exponent);
    tiers.add(tier);
    viewers.forEach(tier::addViewer);
    return tier;
  }
}
