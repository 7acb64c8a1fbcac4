package dev.replication.internal.interest;

import dev.replication.internal.world.Movement;

/** A point that can be overwritten, for loops that must make no garbage. */
final class Point {
  double x;
  double y;
  double z;

  void set(double x, double y, double z) {
    this.x = x;
    this.y = y;
    this.z = z;
  }

  void set(Point other) {
    set(other.x, other.y, other.z);
  }

  void set(Movement place) {
    set(place.x(), place.y(), place.z());
  }

  double squaredDistanceTo(double otherX, double otherY, double otherZ) {
    double dx = otherX - x;
    double dy = otherY - y;
    double dz = otherZ - z;
    return dx * dx + dy * dy + dz * dz;
  }

  /** Returns whether a place is within {@code range}, inclusive. */
  boolean reaches(double placeX, double placeY, double placeZ, double range) {
    double squared = squaredDistanceTo(placeX, placeY, placeZ);
    return squared == Double.POSITIVE_INFINITY
        ? Math.hypot(Math.hypot(placeX - x, placeY - y), placeZ - z) <= range
        : squared <= range * range;
  }

  boolean reaches(Movement place, double range) {
    return reaches(place.x(), place.y(), place.z(), range);
  }

  boolean isAt(Point other) {
    return x == other.x && y == other.y && z == other.z;
  }

  double squaredDistanceTo(Point other) {
    return squaredDistanceTo(other.x, other.y, other.z);
  }
}
