package dev.replication.internal.interest;

import dev.replication.internal.state.Movement;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * One viewer in one {@link RangeTier}: its anchor, and its rim, which is the actors so near the
 * edge of their range that anchors cannot tell which side they are on.
 */
final class Sight {
  final Viewer viewer;
  final Point anchor = new Point();

  private final RestingRim resting;
  private final RestlessRim restless;

  Sight(Viewer viewer, double margin) {
    this.viewer = viewer;
    resting = new RestingRim(viewer, margin);
    restless = new RestlessRim(viewer);
  }

  /** Measures the rim, and has each actor judged that has crossed the edge. */
  void checkRim(IntArrayList scratch) {
    resting.check(scratch);
    restless.check();
  }

  /** Returns whether the viewer must be anchored anew. */
  boolean hasStrayed(double squaredMargin) {
    return anchor.squaredDistanceTo(viewer.x, viewer.y, viewer.z) > squaredMargin
        || resting.isWornOut();
  }

  /**
   * Puts an actor on the rim, and returns whether it is in range.
   *
   * @param place where a restless actor really is; null for one that stands on its anchor
   */
  boolean addToRim(int index, Point actorAnchor, double cullDistance, @Nullable Movement place) {
    return place == null
        ? resting.add(index, actorAnchor, cullDistance)
        : restless.add(index, place, cullDistance);
  }

  /** Takes an actor off the rim, and returns whether it was last found in range. */
  boolean removeFromRim(int index) {
    int row = restless.rowOf(index);
    return row >= 0 ? restless.remove(row) : resting.remove(index);
  }

  void clearRim() {
    resting.clear();
    restless.clear();
  }
}
