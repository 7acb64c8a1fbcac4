package dev.replication.examples.arena;

import dev.replication.Actor;
import dev.replication.MulticastRpc;
import dev.replication.RepCondition;
import dev.replication.Replicated;
import java.util.List;

/** A projectile. The server and its shooter fly it, and other clients interpolate it. */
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
    rocket.setLocation(shooter.location());
    rocket.setRotation(shooter.rotation());
    rocket.setVelocity(shooter.rotation().direction().times(SPEED));
    return rocket;
  }

  /** The shooter's copy is ahead, so it waits at what it strikes for the server's word. */
  void fly(double seconds) {
    if (!hasStruck()) {
      setLocation(location().plus(velocity().times(seconds)));
    }
    if (!hasAuthority() || !hasStruck()) {
      return;
    }
    // A shooter who has left the game hurts nobody.
    if (instigator() instanceof Fighter shooter) {
      enemiesWithin(BLAST_RADIUS).forEach(victim -> victim.hurt(DAMAGE, shooter));
    }
    // The call is reliable, so every client runs it before the rocket goes.
    rpc(this::explode);
    destroy();
  }

  @MulticastRpc
  void explode() {
    Effect.show(Effect.Kind.BLAST, this, team, location());
  }

  private boolean hasStruck() {
    return !ArenaMap.isFree(location(), RADIUS)
        || !enemiesWithin(Fighter.RADIUS + RADIUS).isEmpty();
  }

  private List<Fighter> enemiesWithin(double distance) {
    return netDriver().actors(Fighter.class).stream()
        .filter(fighter -> fighter.team != team && fighter.isAlive())
        .filter(fighter -> fighter.location().distanceTo(location()) <= distance)
        .toList();
  }
}
