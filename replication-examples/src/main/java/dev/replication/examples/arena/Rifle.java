package dev.replication.examples.arena;

import dev.replication.LagCompensation;
import dev.replication.NetServer;
import dev.replication.Rotator;
import dev.replication.Vec3;
import java.time.Duration;

/** The server's judgement of a shot, which hits the first enemy on its line at once. */
final class Rifle {
  static final double RANGE = 620;
  static final double RELOAD_SECONDS = 0.18;
  static final int DAMAGE = 12;

  private Rifle() {}

  /** Hurts whoever is hit, and returns where the shot ends. */
  static Vec3 shoot(Fighter shooter, double aim, Duration renderTime) {
    LagCompensation past = LagCompensation.of((NetServer) shooter.netDriver());
    Vec3 from = shooter.location();
    Vec3 direction = new Rotator(aim, 0, 0).direction();
    double distance = ArenaMap.reach(from, direction, RANGE);
    Fighter victim = null;
    for (Fighter other : shooter.netDriver().actors(Fighter.class)) {
      if (!shooter.canHurt(other)) {
        continue;
      }
      // Where the shooter saw the target, so that nobody has to aim ahead of their latency.
      Vec3 offset = past.location(other, renderTime).minus(from);
      double along = offset.dot(direction);
      boolean onTheLine = offset.distanceTo(direction.times(along)) <= Fighter.RADIUS;
      if (onTheLine && along > 0 && along < distance) {
        victim = other;
        distance = along;
      }
    }
    if (victim != null) {
      victim.hurt(DAMAGE, shooter);
    }
    return from.plus(direction.times(distance));
  }
}
