package dev.replication.examples.soak;

import dev.replication.Rotator;
import dev.replication.Vec3;
import java.util.random.RandomGenerator;

/** What a thing does by itself in every frame. Each is a case that a delta may get wrong. */
enum Gait {
  /** Changes nothing, whatever its velocity says. */
  REST,
  /** Turns, speeds up, stops and jumps, with a velocity that fits. */
  WALK,
  /** Follows a straight line, with no velocity. */
  SLIDE,
  /** Follows a curve, with no velocity. */
  DRIFT,
  /** Moves against its velocity. */
  SKID,
  /** Goes back and forth between two places, and its fields between two values. */
  FLICKER,
  /** Stands, while its numbers rise steadily. */
  COUNT;

  private static final double GRAVITY = 980;

  void advance(Thing thing, double seconds, RandomGenerator random) {
    Vec3 ahead = thing.rotation().direction().times(600 * seconds);
    switch (this) {
      case REST -> {}
      case WALK -> walk(thing, seconds, random);
      case SLIDE -> thing.setLocation(thing.location().plus(ahead));
      case DRIFT -> {
        turn(thing, 70 * seconds, 0);
        thing.setLocation(thing.location().plus(ahead));
      }
      case SKID -> {
        thing.setVelocity(ahead.times(-random.nextInt(100)));
        thing.setLocation(thing.location().plus(ahead));
      }
      case FLICKER -> {
        Edits.repeat(thing, random.nextInt(Action.RANGE), random.nextInt(Action.RANGE));
        thing.noteWrite();
      }
      case COUNT -> {
        thing.score += 3;
        thing.wealth += Long.MAX_VALUE / 5; // It wraps.
        thing.core.charge++;
        thing.core.heat = (thing.core.heat + 7 * seconds) % Part.MAX_HEAT;
        thing.noteWrite();
      }
    }
  }

  private static void walk(Thing thing, double seconds, RandomGenerator random) {
    turn(thing, random.nextDouble(-60, 180) * seconds, random.nextDouble(-30, 30));
    Vec3 at = thing.location();
    Vec3 old = thing.velocity();
    double speed = Math.min(600, Math.hypot(old.x(), old.y()) + 2_000 * seconds);
    Vec3 level = thing.rotation().direction().times(random.nextInt(40) == 0 ? 0 : speed);
    double jump = random.nextInt(20) == 0 ? 420 : 0;
    double rise = at.z() > 0 ? Math.max(-900, Math.min(old.z(), 420) - GRAVITY * seconds) : jump;
    thing.setVelocity(new Vec3(level.x(), level.y(), rise));
    Vec3 to = at.plus(thing.velocity().times(seconds));
    thing.setLocation(to.x(), to.y(), Math.max(0, to.z()));
  }

  private static void turn(Thing thing, double degrees, double pitch) {
    thing.setRotation(new Rotator((thing.rotation().yaw() + degrees) % 360, pitch, 0));
  }
}
