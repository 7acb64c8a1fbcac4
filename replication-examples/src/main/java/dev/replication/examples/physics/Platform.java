package dev.replication.examples.physics;

import dev.replication.Actor;
import dev.replication.Rotator;
import org.dyn4j.geometry.Geometry;

/** A disc that circles the yard and turns. The server moves it, and it carries what is on it. */
final class Platform extends Actor {
  private static final double RADIUS = 3;
  private static final double ORBIT = 4;
  private static final double ORBIT_DEGREES_PER_SECOND = 30;
  private static final double TURN_DEGREES_PER_SECOND = 40;

  Platform() {
    addComponent(new RigidBody()).shape = Geometry.createCircle(RADIUS);
    moveTo(0);
  }

  void moveTo(double seconds) {
    double orbit = ORBIT_DEGREES_PER_SECOND * seconds;
    double speed = ORBIT * Math.toRadians(ORBIT_DEGREES_PER_SECOND);
    setLocation(new Rotator(orbit, 0, 0).direction().times(ORBIT));
    setVelocity(new Rotator(orbit + 90, 0, 0).direction().times(speed));
    setRotation(new Rotator(TURN_DEGREES_PER_SECOND * seconds, 0, 0));
  }

  boolean isUnder(Actor rider) {
    return rider.location().distanceTo(location()) < RADIUS;
  }
}
