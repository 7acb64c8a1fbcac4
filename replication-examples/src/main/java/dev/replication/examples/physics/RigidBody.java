package dev.replication.examples.physics;

import dev.replication.Actor;
import dev.replication.ActorComponent;
import dev.replication.Replicated;
import dev.replication.Rotator;
import dev.replication.Vec3;
import org.dyn4j.dynamics.Body;
import org.dyn4j.geometry.Convex;
import org.dyn4j.geometry.Geometry;
import org.dyn4j.geometry.MassType;

/** What the engine needs of an actor. All that changes is replicated, so it rolls back. */
final class RigidBody extends ActorComponent {
  private static final double FRICTION = 0.4;

  Convex shape = Geometry.createCircle(1);
  double density = 1;
  double damping;
  double bounce;

  /** In radians a second. */
  @Replicated double spin;

  static RigidBody of(Actor actor) {
    return actor.netComponents(RigidBody.class).get(0);
  }

  /** Returns a body for the engine in the actor's state. One that is not free cannot be moved. */
  Body toBody(boolean free) {
    Actor actor = actor();
    Body body = new Body();
    body.setUserData(actor);
    body.addFixture(shape, density, FRICTION, bounce);
    body.setMass(free ? MassType.NORMAL : MassType.INFINITE);
    body.rotate(Math.toRadians(actor.rotation().yaw()));
    body.translate(actor.location().x(), actor.location().y());
    if (free) {
      body.setLinearVelocity(actor.velocity().x(), actor.velocity().y());
      body.setAngularVelocity(spin);
      body.setLinearDamping(damping);
      body.setAngularDamping(damping);
    }
    return body;
  }

  void copyFrom(Body body) {
    Actor actor = actor();
    actor.setLocation(body.getWorldCenter().x, body.getWorldCenter().y, 0);
    actor.setRotation(new Rotator(Math.toDegrees(body.getTransform().getRotationAngle()), 0, 0));
    actor.setVelocity(new Vec3(body.getLinearVelocity().x, body.getLinearVelocity().y, 0));
    spin = body.getAngularVelocity();
  }
}
