package dev.replication.internal.interest;

import dev.replication.internal.world.World;

/**
 * One viewer in one {@link RangeTier}: its anchor, and its rim, which is the actors so near the
 * edge of their range that anchors cannot tell which side they are on.
 */
final class Sight {
  final Viewer viewer;
  final Point anchor = new Point();
  final RestingRim resting;
  final RestlessRim restless;

  Sight(Viewer viewer, World world, double range) {
    this.viewer = viewer;
    resting = new RestingRim(viewer, anchor, range);
    restless = new RestlessRim(viewer, world);
  }
}
