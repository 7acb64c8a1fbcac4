package dev.replication.internal.interest;

import dev.replication.internal.state.Movement;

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

  void set(Movement place) {
    set(place.x(), place.y(), place.z());
  }

  double squaredDistanceTo(double otherX, double otherY, double otherZ) {
    double dx = otherX - x;
    double dy = otherY - y;
    double dz = otherZ - z;
    return dx * dx + dy * dy + dz * dz;
  }

  double squaredDistanceTo(Point other) {
    return squaredDistanceTo(other.x, other.y, other.z);
  }
}
