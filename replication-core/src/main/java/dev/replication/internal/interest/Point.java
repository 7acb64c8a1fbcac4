package dev.replication.internal.interest;

import dev.replication.internal.world.Movement;

/** A point that can be overwritten, for loops that must make no garbage. */
class Point {
  double x;
  double y;
  double z;

  final void set(double x, double y, double z) {
    this.x = x;
    this.y = y;
    this.z = z;
  }

  final void set(Point other) {
    set(other.x, other.y, other.z);
  }

  final void set(Movement place) {
    set(place.x(), place.y(), place.z());
  }

  final double distanceTo(Point other) {
    return distanceTo(other.x, other.y, other.z);
  }

  final double distanceTo(Movement place) {
    return distanceTo(place.x(), place.y(), place.z());
  }

  private double distanceTo(double otherX, double otherY, double otherZ) {
    double dx = otherX - x;
    double dy = otherY - y;
    double dz = otherZ - z;
    double squared = dx * dx + dy * dy + dz * dz;
    // hypot does not overflow, but is slow.
    return Double.isFinite(squared) ? Math.sqrt(squared) : Math.hypot(Math.hypot(dx, dy), dz);
  }
}
