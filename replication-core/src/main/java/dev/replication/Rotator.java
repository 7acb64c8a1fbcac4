package dev.replication;

/**
 * An orientation in degrees.
 *
 * @param yaw the turn about z: 0 looks along +x, 90 along +y
 * @param pitch the tilt: 90 looks straight up
 * @param roll the turn about the line of sight: 90 turns +y up to +z
 */
public record Rotator(double yaw, double pitch, double roll) {
  /** Looks along +x, upright. */
  public static final Rotator ZERO = new Rotator(0, 0, 0);

  /** Returns the unit vector that this orientation looks along. */
  public Vec3 direction() {
    double level = Math.cos(Math.toRadians(pitch));
    return new Vec3(
        level * Math.cos(Math.toRadians(yaw)),
        level * Math.sin(Math.toRadians(yaw)),
        Math.sin(Math.toRadians(pitch)));
  }
}
