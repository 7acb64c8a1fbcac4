package dev.replication.examples.physics;

import dev.replication.Actor;
import dev.replication.MulticastRpc;
import dev.replication.Replicated;
import dev.replication.Vec3;
import java.util.List;
import java.util.function.Consumer;
import org.dyn4j.geometry.Geometry;

/** It bounces off the walls, and is still rolling when its fuse runs out. */
final class Grenade extends Actor {
  private static final double SPEED = 14;

  /** Replicated, so that it goes back with the movement. */
  @Replicated private double fuse = 1.2;

  Consumer<Vec3> onExplosion = place -> {};

  Grenade() {
    RigidBody body = addComponent(new RigidBody());
    body.shape = Geometry.createCircle(0.15);
    body.damping = 0.8;
    body.bounce = 0.6;
  }

  static Grenade thrownBy(Hero hero) {
    Grenade grenade = new Grenade();
    grenade.setLocation(hero.location());
    grenade.setVelocity(hero.rotation().direction().times(SPEED));
    return grenade;
  }

  /** The thrower gets to the end first, and waits there for the server's word. */
  void fly(double seconds) {
    double flown = Math.min(seconds, fuse);
    fuse -= flown;
    Engine.step(List.of(this), List.of(), flown);
    if (fuse == 0 && hasAuthority()) {
      rpc(this::explode, location());
      destroy();
    }
  }

  @MulticastRpc
  void explode(Vec3 place) {
    onExplosion.accept(place);
  }
}
