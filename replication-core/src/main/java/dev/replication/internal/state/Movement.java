package dev.replication.internal.state;

import dev.replication.Rotator;
import dev.replication.Vec3;
import org.jspecify.annotations.Nullable;

/** An actor's location, rotation and velocity. */
public final class Movement {
  double x;
  double y;
  double z;
  Rotator rotation = Rotator.ZERO;
  Vec3 velocity = Vec3.ZERO;

  /** The table that lists this actor, if one does. */
  @Nullable Courses courses;

  Movement() {}

  /** Sets a finite location if the next check of {@link Courses} will find it, or returns false. */
  public boolean moveUnreported(double toX, double toY, double toZ) {
    if (courses == null || !courses.isCheckToCome() || !Double.isFinite(toX + toY + toZ)) {
      return false;
    }
    x = toX;
    y = toY;
    z = toZ;
    return true;
  }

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
    return rotation;
  }

  /** Returns the velocity. */
  public Vec3 velocity() {
    return velocity;
  }

  /** Writes location, rotation and velocity, as they travel, into the first nine words. */
  public void quantize(MovementPrecision precision, long[] words) {
    words[0] = precision.quantize(x);
    words[1] = precision.quantize(y);
    words[2] = precision.quantize(z);
    words[3] = MovementPrecision.quantizeAngle(rotation.yaw());
    words[4] = MovementPrecision.quantizeAngle(rotation.pitch());
    words[5] = MovementPrecision.quantizeAngle(rotation.roll());
    words[6] = precision.quantize(velocity.x());
    words[7] = precision.quantize(velocity.y());
    words[8] = precision.quantize(velocity.z());
  }

  static void requireFinite(ObjectState actor, String member, double a, double b, double c) {
    if (!Double.isFinite(a) || !Double.isFinite(b) || !Double.isFinite(c)) {
      throw new IllegalArgumentException(
          actor.className()
              + "."
              + member
              + " must be finite, but is ("
              + a
              + ", "
              + b
              + ", "
              + c
              + "). Look for a division by zero.");
    }
  }

  /** Reads a stretch of places, for a {@link Preloader}. */
  public static long preload(Movement[] places, int from, int until) {
    long sum = 0;
    for (int i = from; i < until; i++) {
      sum += places[i].preload();
    }
    return sum;
  }

  /** Reads both ends of the location. */
  long preload() {
    return Double.doubleToRawLongBits(x) + Double.doubleToRawLongBits(z);
  }
}
