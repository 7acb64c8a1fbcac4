package dev.replication.internal.state;

import dev.replication.Rotator;
import dev.replication.Vec3;
import org.jspecify.annotations.Nullable;

/** An actor's location, rotation and velocity. */
public final class Movement {
  private double x;
  private double y;
  private double z;
  Rotator rotation = Rotator.ZERO;
  Vec3 velocity = Vec3.ZERO;

  /** Where the location lives instead, while the actor is listed in {@link Courses}. */
  private @Nullable Places places;

  int row = Places.NONE;

  Movement() {}

  /** Makes a view of whichever {@link #row} is set. */
  Movement(Places places) {
    this.places = places;
  }

  /** Returns the location's x. */
  public double x() {
    return places == null ? x : places.x(row);
  }

  /** Returns the location's y. */
  public double y() {
    return places == null ? y : places.y(row);
  }

  /** Returns the location's z. */
  public double z() {
    return places == null ? z : places.z(row);
  }

  /** Returns the location. */
  public Vec3 location() {
    return new Vec3(x(), y(), z());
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
    words[0] = precision.quantize(x());
    words[1] = precision.quantize(y());
    words[2] = precision.quantize(z());
    words[3] = MovementPrecision.quantizeAngle(rotation.yaw());
    words[4] = MovementPrecision.quantizeAngle(rotation.pitch());
    words[5] = MovementPrecision.quantizeAngle(rotation.roll());
    words[6] = precision.quantize(velocity.x());
    words[7] = precision.quantize(velocity.y());
    words[8] = precision.quantize(velocity.z());
  }

  void setLocation(double toX, double toY, double toZ) {
    if (places != null) {
      places.set(row, toX, toY, toZ);
    } else {
      x = toX;
      y = toY;
      z = toZ;
    }
  }

  /** Moves the location into a row of {@code home}, or back here. */
  void rehouse(@Nullable Places home, int homeRow) {
    double oldX = x();
    double oldY = y();
    double oldZ = z();
    places = home;
    row = homeRow;
    setLocation(oldX, oldY, oldZ);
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

  long preloadOrientation() {
    return Double.doubleToRawLongBits(
        rotation.yaw() + rotation.roll() + velocity.x() + velocity.z());
  }

  /** Reads both ends of this object. */
  long preload() {
    return row + (places == null ? 0L : 1L);
  }
}
