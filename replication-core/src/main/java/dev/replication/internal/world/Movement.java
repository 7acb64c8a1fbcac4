package dev.replication.internal.world;

import dev.replication.Rotator;
import dev.replication.Vec3;

/**
 * An actor's location, rotation and velocity, as plain numbers so that setting them makes no
 * garbage.
 */
public final class Movement {
  private double x;
  private double y;
  private double z;
  private double yaw;
  private double pitch;
  private double roll;
  private double velocityX;
  private double velocityY;
  private double velocityZ;

  Movement() {}

  /** Returns the location's x. */
  public double x() {
    return x;
  }

  /** Returns the location's y. */
  public double y() {
    return y;
  }

  /** Returns the location's z. */
  public double z() {
    return z;
  }

  /** Returns the location. */
  public Vec3 location() {
    return new Vec3(x, y, z);
  }

  /** Returns the rotation. */
  public Rotator rotation() {
    return new Rotator(yaw, pitch, roll);
  }

  /** Returns the location and the rotation. */
  public Pose pose() {
    return new Pose(location(), rotation());
  }

  /** Returns the velocity. */
  public Vec3 velocity() {
    return new Vec3(velocityX, velocityY, velocityZ);
  }

  /** Writes location, rotation and velocity, as they travel, into the first nine words. */
  void quantize(MovementPrecision precision, long[] words) {
    words[0] = precision.location().quantize(x);
    words[1] = precision.location().quantize(y);
    words[2] = precision.location().quantize(z);
    words[3] = precision.rotation().quantize(yaw);
    words[4] = precision.rotation().quantize(pitch);
    words[5] = precision.rotation().quantize(roll);
    words[6] = precision.velocity().quantize(velocityX);
    words[7] = precision.velocity().quantize(velocityY);
    words[8] = precision.velocity().quantize(velocityZ);
  }

  /** Returns whether that was a change, as the next two do. */
  boolean setLocation(double toX, double toY, double toZ) {
    boolean changed = toX != x || toY != y || toZ != z;
    x = toX;
    y = toY;
    z = toZ;
    return changed;
  }

  boolean setRotation(double toYaw, double toPitch, double toRoll) {
    boolean changed = toYaw != yaw || toPitch != pitch || toRoll != roll;
    yaw = toYaw;
    pitch = toPitch;
    roll = toRoll;
    return changed;
  }

  boolean setVelocity(double toX, double toY, double toZ) {
    boolean changed = toX != velocityX || toY != velocityY || toZ != velocityZ;
    velocityX = toX;
    velocityY = toY;
    velocityZ = toZ;
    return changed;
  }

  static void requireFinite(ObjectState actor, String member, double a, double b, double c) {
    if (!Double.isFinite(a) || !Double.isFinite(b) || !Double.isFinite(c)) {
      throw new IllegalArgumentException(
          "%s.%s must be finite, but is (%s, %s, %s). Look for a division by zero."
              .formatted(actor.className(), member, a, b, c));
    }
  }
}
