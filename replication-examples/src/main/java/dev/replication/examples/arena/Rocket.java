package dev.replication.examples.arena;

import dev.replication.Actor;
import dev.replication.MulticastRpc;
import dev.replication.RepCondition;
import dev.replication.Replicated;
import java.util.List;

/** A projectile. The server flies it, and clients interpolate it like any other actor. */
final class Rocket extends Actor {
  static final double BLAST_RADIUS = 100;
  static final int DAMAGE = 55;
  private static final double SPEED = 520;
  private static final double RADIUS = 6;

  @Replicated(condition = RepCondition.INITIAL_ONLY)
  Team team = Team.RED;

  Rocket() {
    setNetUpdateFrequency(20);
  }

  static Rocket firedBy(Fighter shooter) {
    Rocket rocket = new Rocket();
    rocket.team = shooter.team;
    rocket.setInstigator(shooter);
    rocket.setLocation(shooter.location());
    rocket.setRotation(shooter.rotation());
    rocket.setVelocity(shooter.rotation().direction().times(SPEED));
    return rocket;
  }

  /** Runs on the server, once a frame. */
  void update(List<Fighter> fighters, double seconds) {
    setLocation(location().plus(velocity().times(seconds)));
    if (ArenaMap.isFree(location(), RADIUS)
        && enemiesWithin(Fighter.RADIUS + RADIUS, fighters).isEmpty()) {
      return;
    }
    // A shooter who has left the game hurts nobody.
    if (instigator() instanceof Fighter shooter) {
      enemiesWithin(BLAST_RADIUS, fighters).forEach(victim -> victim.hurt(DAMAGE, shooter));
    }
    // The call is reliable, so every client runs it before the rocket goes.
    rpc(this::explode);
    destroy();
  }

  @MulticastRpc
  void explode() {
    Effect.show(Effect.Kind.BLAST, this, team, location());
  }

  private List<Fighter> enemiesWithin(double distance, List<Fighter> fighters) {
    return fighters.stream()
        .filter(fighter -> fighter.team != team && fighter.isAlive())
        .filter(fighter -> fighter.location().distanceTo(location()) <= distance)
        .toList();
  }
}
