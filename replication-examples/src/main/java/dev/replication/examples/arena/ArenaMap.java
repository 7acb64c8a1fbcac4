package dev.replication.examples.arena;

import dev.replication.NetDriver;
import dev.replication.Vec3;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** The level: walls, which both ends know and never send, and chests, which replicate. */
final class ArenaMap {
  static final String NAME = "foundry";
  static final int WIDTH = 1600;
  static final int HEIGHT = 900;

  static final List<Rectangle2D> WALLS =
      List.of(
          new Rectangle2D.Double(250, 350, 40, 200),
          new Rectangle2D.Double(1310, 350, 40, 200),
          new Rectangle2D.Double(440, 180, 200, 40),
          new Rectangle2D.Double(960, 180, 200, 40),
          new Rectangle2D.Double(440, 680, 200, 40),
          new Rectangle2D.Double(960, 680, 200, 40),
          new Rectangle2D.Double(560, 410, 80, 80),
          new Rectangle2D.Double(960, 410, 80, 80),
          new Rectangle2D.Double(780, 270, 40, 70),
          new Rectangle2D.Double(780, 560, 40, 70));

  private ArenaMap() {}

  /** Makes this end's own chests. Their names bind them to the other end's, so none is spawned. */
  static void load(NetDriver driver) {
    driver.loadLevel(NAME, newChests());
  }

  static Map<String, Chest> newChests() {
    return Map.of(
        "centre", new Chest(800, 450, Item.ROCKET),
        "north-west", new Chest(380, 280, Item.ROCKET),
        "north-east", new Chest(1220, 280, Item.MEDKIT),
        "south-west", new Chest(380, 620, Item.MEDKIT),
        "south-east", new Chest(1220, 620, Item.ROCKET));
  }

  static Vec3 spawnPoint(Team team, Random random) {
    return new Vec3(team == Team.RED ? 110 : WIDTH - 110, 270 + random.nextInt(360), 0);
  }

  /** Returns whether a square of this half-width fits there, inside the map and clear of walls. */
  static boolean isFree(Vec3 at, double radius) {
    double left = at.x() - radius;
    double top = at.y() - radius;
    if (left < 0 || top < 0 || at.x() + radius > WIDTH || at.y() + radius > HEIGHT) {
      return false;
    }
    return WALLS.stream().noneMatch(wall -> wall.intersects(left, top, 2 * radius, 2 * radius));
  }

  /** Moves along each axis that is free, so that a runner slides along a wall. */
  static Vec3 slide(Vec3 from, Vec3 by, double radius) {
    Vec3 alongX = from.plus(new Vec3(by.x(), 0, 0));
    Vec3 halfway = isFree(alongX, radius) ? alongX : from;
    Vec3 alongY = halfway.plus(new Vec3(0, by.y(), 0));
    return isFree(alongY, radius) ? alongY : halfway;
  }

  /** Returns how far a ray gets before it meets a wall, up to a limit. */
  static double reach(Vec3 from, Vec3 direction, double limit) {
    double distance = 0;
    while (distance < limit && isFree(from.plus(direction.times(distance)), 1)) {
      distance += 4;
    }
    return Math.min(distance, limit);
  }

  /** Returns the direction from one point to another, in degrees. */
  static double bearing(Vec3 from, Vec3 to) {
    return Math.toDegrees(Math.atan2(to.y() - from.y(), to.x() - from.x()));
  }

  static boolean canSee(Vec3 from, Vec3 to) {
    return WALLS.stream().noneMatch(w -> w.intersectsLine(from.x(), from.y(), to.x(), to.y()));
  }
}
