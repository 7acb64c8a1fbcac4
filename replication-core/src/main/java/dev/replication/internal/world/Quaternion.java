package dev.replication.internal.world;

import dev.replication.Rotator;
import dev.replication.Vec3;

/** A rotation as a unit quaternion, which unlike three angles can be chained and blended. */
public record Quaternion(double w, double x, double y, double z) {
  /** No rotation. */
  public static final Quaternion IDENTITY = new Quaternion(1, 0, 0, 0);

  private static final Vec3 FORWARD = new Vec3(1, 0, 0);
  private static final Vec3 LEFT = new Vec3(0, 1, 0);
  private static final Vec3 UP = new Vec3(0, 0, 1);

  /** Closer than this to a pole, yaw and roll turn about one axis and cannot be told apart. */
  private static final double POLE = 1e-7;

  /** Returns the rotation that rolls about x, then pitches x towards z, then yaws about z. */
  public static Quaternion of(Rotator angles) {
    return about(UP, angles.yaw())
        .times(about(LEFT, -angles.pitch()))
        .times(about(FORWARD, angles.roll()));
  }

  /** Returns the rotation that does {@code first}, and then this. */
  public Quaternion times(Quaternion first) {
    return new Quaternion(
        w * first.w - x * first.x - y * first.y - z * first.z,
        w * first.x + x * first.w + y * first.z - z * first.y,
        w * first.y - x * first.z + y * first.w + z * first.x,
        w * first.z + x * first.y - y * first.x + z * first.w);
  }

  /** Returns the rotation that undoes this. */
  public Quaternion inverse() {
    return new Quaternion(w, -x, -y, -z);
  }

  /** Returns a vector rotated. */
  public Vec3 rotate(Vec3 vector) {
    Quaternion turned =
        times(new Quaternion(0, vector.x(), vector.y(), vector.z())).times(inverse());
    return new Vec3(turned.x, turned.y, turned.z);
  }

  /** Returns how far this turns, the short way, in degrees. */
  public double degrees() {
    return 2 * Math.toDegrees(Math.atan2(new Vec3(x, y, z).length(), Math.abs(w)));
  }

  /** Returns a share of this rotation, about the same axis and the short way. */
  public Quaternion scaled(double share) {
    Vec3 axis = new Vec3(x, y, z);
    return axis.length() == 0
        ? IDENTITY
        : about(axis.times(Math.copySign(1 / axis.length(), w)), degrees() * share);
  }

  /** Returns, of all the angles that give this rotation, those nearest to {@code hint}. */
  public Rotator anglesNear(Rotator hint) {
    Vec3 forward = rotate(FORWARD);
    double level = Math.hypot(forward.x(), forward.y());
    double pitch = Math.toDegrees(Math.atan2(forward.z(), level));
    if (level < POLE) {
      Vec3 left = times(about(FORWARD, -hint.roll())).rotate(LEFT);
      return unwrapped(Math.toDegrees(Math.atan2(-left.x(), left.y())), pitch, hint.roll(), hint);
    }
    double yaw = Math.toDegrees(Math.atan2(forward.y(), forward.x()));
    double roll = Math.toDegrees(Math.atan2(rotate(LEFT).z(), rotate(UP).z()));
    Rotator upright = unwrapped(yaw, pitch, roll, hint);
    Rotator flipped = unwrapped(yaw + 180, 180 - pitch, roll + 180, hint);
    return distance(upright, hint) <= distance(flipped, hint) ? upright : flipped;
  }

  private static Quaternion about(Vec3 axis, double degrees) {
    double half = Math.toRadians(degrees % 720) / 2;
    double sin = Math.sin(half);
    return new Quaternion(Math.cos(half), axis.x() * sin, axis.y() * sin, axis.z() * sin);
  }

  private static Rotator unwrapped(double yaw, double pitch, double roll, Rotator hint) {
    return new Rotator(near(yaw, hint.yaw()), near(pitch, hint.pitch()), near(roll, hint.roll()));
  }

  /** A hint that is right but for rounding is kept, so that turns about one axis add up exactly. */
  private static double near(double angle, double hint) {
    double off = Math.IEEEremainder(angle - hint % 360, 360);
    return Math.abs(off) < 1e-9 ? hint : hint + off;
  }

  private static double distance(Rotator first, Rotator second) {
    return Math.abs(first.yaw() - second.yaw())
        + Math.abs(first.pitch() - second.pitch())
        + Math.abs(first.roll() - second.roll());
  }
}
