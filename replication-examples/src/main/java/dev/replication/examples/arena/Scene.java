package dev.replication.examples.arena;

import dev.replication.Actor;
import dev.replication.Rotator;
import dev.replication.Vec3;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;

/** Draws the world as one client sees it, in the map's own units. */
final class Scene {
  private final Graphics2D g;
  private final ArenaClient client;

  private Scene(Graphics2D g, ArenaClient client) {
    this.g = g;
    this.client = client;
  }

  /** Draws the world and the panels at a scale, with a line of text along the bottom. */
  static void paint(Graphics2D g, double scale, ArenaClient client, String footer) {
    g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    g.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    g.scale(scale, scale);
    Scene scene = new Scene(g, client);
    scene.level();
    client.net.actors(Chest.class).forEach(scene::chest);
    client.net.actors(Effect.class).forEach(scene::effect);
    client.net.actors(Rocket.class).forEach(scene::rocket);
    client.net.actors(Fighter.class).forEach(scene::fighter);
    new Hud(g, client).paint(footer);
  }

  private void level() {
    int width = ArenaMap.WIDTH;
    int height = ArenaMap.HEIGHT;
    Theme.fill(g, Theme.FLOOR, new Rectangle2D.Double(0, 0, width, height));
    for (int at = 50; at < width; at += 50) {
      Theme.fill(g, Theme.GRID, new Rectangle2D.Double(at - 1, 0, 2, height));
      Theme.fill(g, Theme.GRID, new Rectangle2D.Double(0, at - 1, width, 2));
    }
    Theme.stroke(g, Theme.GRID, 8, Theme.circle(width / 2.0, height / 2.0, 100));
    for (Team team : Team.values()) {
      Shape base = Theme.box(team == Team.RED ? 40 : width - 180, 230, 140, 440);
      Theme.fill(g, Theme.fade(Theme.of(team), 0.08), base);
      Theme.stroke(g, Theme.fade(Theme.of(team), 0.35), 2, base);
    }
    for (Rectangle2D wall : ArenaMap.WALLS) {
      double x = wall.getX();
      double y = wall.getY();
      Theme.fill(g, Theme.BACKGROUND, Theme.box(x + 6, y + 8, wall.getWidth(), wall.getHeight()));
      Shape top = Theme.box(x, y, wall.getWidth(), wall.getHeight());
      Theme.fill(g, Theme.WALL, top);
      Theme.stroke(g, Theme.WALL_EDGE, 2, top);
    }
  }

  private void chest(Chest chest) {
    Vec3 at = chest.location();
    Shape box = Theme.box(at.x() - 22, at.y() - 19, 44, 38);
    Theme.fill(g, Theme.BACKGROUND, box);
    Theme.stroke(g, chest.open ? Theme.WALL : Theme.GOLD, 3, box);
    if (!chest.open) {
      Theme.stroke(g, Theme.fade(Theme.GOLD, 0.12), 16, box);
      Theme.icon(g, chest.item, at.x(), at.y());
    }
  }

  private void fighter(Fighter fighter) {
    Vec3 at = client.locationOf(fighter);
    Color color = Theme.of(fighter.team);
    Shape body = circle(at, Fighter.RADIUS);
    if (!fighter.isAlive()) {
      Theme.stroke(g, Theme.fade(color, 0.3), 3, body);
      return;
    }
    Theme.fill(g, Theme.fade(color, 0.14), circle(at, Fighter.RADIUS + 10));
    Theme.stroke(g, Theme.TEXT, 8, line(at, ahead(fighter, 32)));
    Theme.fill(g, color, body);
    Theme.stroke(g, fighter.isLocallyOwned() ? Theme.TEXT : color.darker(), 4, body);
    Theme.fill(g, Theme.BACKGROUND, circle(ahead(fighter, 7), 7));
    double health = 48.0 * fighter.health / Fighter.MAX_HEALTH;
    Theme.fill(g, Theme.BACKGROUND, Theme.box(at.x() - 24, at.y() - 42, 48, 6));
    Theme.fill(g, Theme.GREEN, Theme.box(at.x() - 24, at.y() - 42, health, 6));
    Theme.text(g, Theme.TEXT, 17, fighter.name, at.x(), at.y() - 49, Theme.CENTRE);
  }

  private void rocket(Rocket rocket) {
    for (int puff = 1; puff <= 6; puff++) {
      Color flame = Theme.fade(Theme.GOLD, 0.7 - puff * 0.1);
      Theme.fill(g, flame, circle(ahead(rocket, -4 - 10 * puff), 8 - puff));
    }
    Theme.stroke(g, Theme.of(rocket.team), 11, line(ahead(rocket, -7), ahead(rocket, 7)));
  }

  private void effect(Effect effect) {
    Vec3 at = effect.location();
    double left = 1 - effect.age();
    switch (effect.kind) {
      case TRACER -> {
        Shape path = line(client.locationOf(effect.source), at);
        double glow = Math.max(0, 1 - 2 * effect.age());
        Theme.stroke(g, Theme.fade(Theme.of(effect.team), 0.25 * glow), 10, path);
        Theme.stroke(g, Theme.fade(Theme.of(effect.team), glow), 3, path);
        Theme.fill(g, Theme.fade(Theme.TEXT, left), circle(at, 6 * left));
      }
      case WOUND -> {
        Shape ring = circle(client.locationOf(effect.source), 48 - 24 * left);
        Theme.stroke(g, Theme.fade(Theme.TEXT, 0.6 * left), 3, ring);
      }
      case BLAST -> {
        double radius = Rocket.BLAST_RADIUS * (1 - 0.7 * left * left);
        Theme.fill(g, Theme.fade(Color.ORANGE, 0.45 * left), circle(at, radius));
        Theme.fill(g, Theme.fade(Theme.TEXT, left), circle(at, 30 * left));
        Theme.stroke(g, Theme.fade(Theme.GOLD, left), 5, circle(at, radius));
      }
    }
  }

  private Vec3 ahead(Actor actor, double distance) {
    Vec3 facing = new Rotator(client.yawOf(actor), 0, 0).direction();
    return client.locationOf(actor).plus(facing.times(distance));
  }

  private static Shape circle(Vec3 at, double radius) {
    return Theme.circle(at.x(), at.y(), radius);
  }

  private static Shape line(Vec3 from, Vec3 to) {
    return new Line2D.Double(from.x(), from.y(), to.x(), to.y());
  }
}
