package dev.replication;

/**
 * A point or direction in world space, where z is up.
 *
 * @param x the first horizontal coordinate
 * @param y the second horizontal coordinate
 * @param z the height
 */
public record Vec3(double x, double y, double z) {
  /** The origin. */
  public static final Vec3 ZERO = new Vec3(0, 0, 0);

  /** Returns the sum of this and {@code other}. */
  public Vec3 plus(Vec3 other) {
    return new Vec3(x + other.x, y + other.y, z + other.z);
  }

  /** Returns this less {@code other}. */
  public Vec3 minus(Vec3 other) {
    return new Vec3(x - other.x, y - other.y, z - other.z);
  }

  /** Returns this scaled by {@code factor}. */
  public Vec3 times(double factor) {
    return new Vec3(x * factor, y * factor, z * factor);
  }

  /** Returns the dot product of this and {@code other}. */
  public double dot(Vec3 other) {
    return x * other.x + y * other.y + z * other.z;
  }

  /** Returns the distance from the origin. */
  public double length() {
    return Math.sqrt(dot(this));
  }

  /** Returns the distance to {@code other}. */
  public double distanceTo(Vec3 other) {
    return minus(other).length();
  }
}
