package dev.replication.internal.world;

import dev.replication.Rotator;
import dev.replication.Vec3;

/** A location and a rotation, in the world or in the frame of another pose. */
public record Pose(Vec3 location, Rotator rotation) {
  /** How many words a pose has, as it travels. */
  public static final int WORDS = 6;

  /** Returns the pose that the first six words of a movement stand for. */
  public static Pose restore(MovementPrecision precision, long[] words) {
    MovementPrecision.Step length = precision.location();
    MovementPrecision.Step angle = precision.rotation();
    return new Pose(
        new Vec3(length.restore(words[0]), length.restore(words[1]), length.restore(words[2])),
        new Rotator(angle.restore(words[3]), angle.restore(words[4]), angle.restore(words[5])));
  }

  /** Writes this pose into the first six words. */
  public void quantize(MovementPrecision precision, long[] words) {
    words[0] = precision.location().quantize(location.x());
    words[1] = precision.location().quantize(location.y());
    words[2] = precision.location().quantize(location.z());
    words[3] = precision.rotation().quantize(rotation.yaw());
    words[4] = precision.rotation().quantize(rotation.pitch());
    words[5] = precision.rotation().quantize(rotation.roll());
  }

  /** Takes this pose as relative to a frame, and returns it in the world. */
  public Pose onto(Pose frame) {
    Quaternion turn = Quaternion.of(frame.rotation);
    return new Pose(
        frame.location.plus(turn.rotate(location)),
        turn.times(Quaternion.of(rotation)).anglesNear(sum(rotation, frame.rotation, 1)));
  }

  /** Takes this pose as in the world, and returns it relative to a frame. */
  public Pose within(Pose frame) {
    Quaternion back = Quaternion.of(frame.rotation).inverse();
    return new Pose(
        back.rotate(location.minus(frame.location)),
        back.times(Quaternion.of(rotation)).anglesNear(sum(rotation, frame.rotation, -1)));
  }

  /** Returns the pose a share of the way to another, in a straight line and the shortest turn. */
  public Pose towards(Pose other, double share) {
    Vec3 way = other.location.minus(location);
    Vec3 between = Double.isFinite(way.length()) ? location.plus(way.times(share)) : location;
    if (rotation.equals(other.rotation)) {
      return new Pose(between, rotation);
    }
    Rotator change =
        new Rotator(
            Math.IEEEremainder(other.rotation.yaw() - rotation.yaw(), 360),
            Math.IEEEremainder(other.rotation.pitch() - rotation.pitch(), 360),
            Math.IEEEremainder(other.rotation.roll() - rotation.roll(), 360));
    Quaternion turned = turnTo(other).scaled(share).times(Quaternion.of(rotation));
    return new Pose(between, turned.anglesNear(sum(rotation, change, share)));
  }

  /** Returns the rotation that takes this pose's to another's. */
  public Quaternion turnTo(Pose other) {
    return Quaternion.of(other.rotation).times(Quaternion.of(rotation).inverse());
  }

  private static Rotator sum(Rotator first, Rotator second, double times) {
    return new Rotator(
        first.yaw() + second.yaw() * times,
        first.pitch() + second.pitch() * times,
        first.roll() + second.roll() * times);
  }
}
