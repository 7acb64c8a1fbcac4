package dev.replication.internal.interest;

import dev.replication.internal.world.Movement;
import org.jspecify.annotations.Nullable;

/** An actor in the grid of its {@link RangeTier}. */
final class TrackedActor extends SpatialHash.Entry {
  final int index;
  final double cullDistance;

  /**
   * Where it is now, or null if it has not moved. Most actors never do, and reading their location
   * would be one more miss of the cache.
   */
  @Nullable Movement movement;

  TrackedActor(int index, double cullDistance) {
    this.index = index;
    this.cullDistance = cullDistance;
  }

  boolean isInRangeOf(Point eye) {
    return (movement == null ? eye.distanceTo(this) : eye.distanceTo(movement)) <= cullDistance;
  }
}
