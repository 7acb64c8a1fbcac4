package dev.replication.examples.physics;

import dev.replication.Actor;
import dev.replication.Replicated;
import java.util.List;
import org.dyn4j.geometry.Geometry;
import org.jspecify.annotations.Nullable;

/** A box to push. Its time passes in the steps of one hero, or else in the server's frames. */
final class Crate extends Actor {
  private static final double REACH = 3;

  @Replicated private @Nullable Hero pusher;

  Crate() {
    RigidBody body = addComponent(new RigidBody());
    body.shape = Geometry.createSquare(1.2);
    body.damping = 3;
  }

  /** Returns whether the crate is this hero's to move: the first to come near has it. */
  boolean offerTo(Hero hero) {
    if (isLoose() || pusher == hero) {
      pusher = hero.location().distanceTo(location()) < REACH ? hero : null;
    }
    return pusher == hero;
  }

  /** Runs on the server, once a frame. */
  void update(double seconds) {
    if (isLoose()) {
      Engine.step(List.of(this), List.of(), seconds);
    }
  }

  private boolean isLoose() {
    return pusher == null || pusher.isDestroyed();
  }
}
