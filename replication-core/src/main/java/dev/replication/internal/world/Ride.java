package dev.replication.internal.world;

import org.jspecify.annotations.Nullable;

/** One actor's stay on one base. */
final class Ride {
  final ActorState base;
  Pose relative;

  /** What clients are told of the base, or null while the rider travels in world space. */
  Relations.@Nullable Base sent;

  long sentAtNanos;

  Ride(ActorState base, Pose relative) {
    this.base = base;
    this.relative = relative;
  }
}
