package dev.replication.examples.physics;

import dev.replication.Actor;
import dev.replication.Vec3;
import java.util.List;
import org.dyn4j.dynamics.Body;
import org.dyn4j.geometry.Geometry;
import org.dyn4j.geometry.MassType;
import org.dyn4j.geometry.Ray;
import org.dyn4j.geometry.Vector2;
import org.dyn4j.world.DetectFilter;
import org.dyn4j.world.World;
import org.jspecify.annotations.Nullable;

/**
 * dyn4j, used as a function of the actors' state.
 *
 * <p>Each call builds a small world of the actors that take part. No contact or sleep timer is left
 * over from the call before, so a step that runs again gives what the server's gave.
 */
final class Engine {
  static final double HALF_WIDTH = 12;
  static final double HALF_HEIGHT = 8;

  private Engine() {}

  /** Moves the free actors on, between the fixed ones and the yard's walls. */
  static void step(List<? extends Actor> free, List<? extends Actor> fixed, double seconds) {
    if (seconds <= 0) {
      return;
    }
    World<Body> world = worldOf(fixed);
    List<Body> bodies = free.stream().map(actor -> RigidBody.of(actor).toBody(true)).toList();
    bodies.forEach(world::addBody);
    world.step(1, seconds);
    for (Body body : bodies) {
      RigidBody.of((Actor) body.getUserData()).copyFrom(body);
    }
  }

  /** Returns the first of some actors on a line, or null. */
  static @Nullable Actor raycast(Vec3 from, double yaw, List<? extends Actor> targets) {
    Ray ray = new Ray(new Vector2(from.x(), from.y()), Math.toRadians(yaw));
    var hit = worldOf(targets).raycastClosest(ray, 0, new DetectFilter<>(true, true, null));
    return hit == null ? null : (Actor) hit.getBody().getUserData();
  }

  private static World<Body> worldOf(List<? extends Actor> fixed) {
    World<Body> world = new World<>();
    world.setGravity(0, 0);
    for (int side = -1; side <= 1; side += 2) {
      world.addBody(wall(side * (HALF_WIDTH + 1), 0, 2, 2 * HALF_HEIGHT + 4));
      world.addBody(wall(0, side * (HALF_HEIGHT + 1), 2 * HALF_WIDTH + 4, 2));
    }
    fixed.forEach(actor -> world.addBody(RigidBody.of(actor).toBody(false)));
    return world;
  }

  private static Body wall(double x, double y, double width, double height) {
    Body wall = new Body();
    wall.addFixture(Geometry.createRectangle(width, height));
    wall.setMass(MassType.INFINITE);
    wall.translate(x, y);
    return wall;
  }
}
