package dev.replication.internal.interest;

/**
 * One viewer in one {@link RangeTier}: its anchor, and its rim, which is the actors so near the
 * edge of their range that anchors cannot tell which side they are on.
 */
final class Sight {
  final Viewer viewer;
  final Point anchor = new Point();
  final RestingRim resting;
  final RestlessRim restless;

  Sight(Viewer viewer, double margin) {
    this.viewer = viewer;
    resting = new RestingRim(viewer, anchor, margin);
    restless = new RestlessRim(viewer);
  }

  /** Takes an actor off the rim, and returns whether it was last found in range. */
  boolean removeFromRim(int index, Point actorAnchor, double cullDistance) {
    int row = restless.rowOf(index);
    if (row >= 0) {
      return restless.remove(row);
    }
    resting.remove(index);
    return resting.countsAsInRange(actorAnchor, cullDistance);
  }

  long preload() {
    return (long) (anchor.x + viewer.eye.x) + restless.preload() + resting.preload();
  }

  /** Reads the actors that a step measures, after {@link #preload}. */
  long preloadRims() {
    return restless.preloadPlaces() + resting.preloadRows();
  }
}
