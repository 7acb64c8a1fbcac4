package dev.replication.examples.arena;

import dev.replication.NetStats;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.Rectangle2D;
import java.util.Comparator;
import java.util.List;

/** Draws the panels over and below the scene. */
final class Hud {
  /** The height of the whole picture: the map, and a bar below it. */
  static final int HEIGHT = ArenaMap.HEIGHT + 44;

  private static final int WIDTH = ArenaMap.WIDTH;
  private static final int ROW = 24;
  private static final int MAX_SCOREBOARD_ROWS = 7;

  private final Graphics2D g;
  private final ArenaClient client;

  Hud(Graphics2D g, ArenaClient client) {
    this.g = g;
    this.client = client;
  }

  void paint(String footer) {
    for (Match match : client.net.actors(Match.class)) {
      score(match);
      chat(match);
    }
    scoreboard();
    Fighter me = client.fighter();
    if (me != null) {
      belongings(me);
    }
    network(me != null);
    Theme.fill(g, Theme.BACKGROUND, new Rectangle2D.Double(0, ArenaMap.HEIGHT, WIDTH, 44));
    Theme.text(g, Theme.DIM, 18, footer, 20, HEIGHT - 15, Theme.LEFT);
  }

  private void score(Match match) {
    double middle = WIDTH / 2.0;
    panel(middle - 120, 16, 240, 62);
    Theme.text(g, Theme.of(Team.RED), 40, "" + match.redScore, middle - 60, 61, Theme.CENTRE);
    Theme.text(g, Theme.DIM, 18, "vs", middle, 53, Theme.CENTRE);
    Theme.text(g, Theme.of(Team.BLUE), 40, "" + match.blueScore, middle + 60, 61, Theme.CENTRE);
  }

  private void chat(Match match) {
    double y = ArenaMap.HEIGHT - ROW * match.chat.size() + 4;
    for (Match.Line line : match.chat) {
      Color color = Theme.of(line.team());
      if (line.author().isEmpty()) {
        Theme.text(g, Theme.fade(color, 0.75), 17, line.text(), 20, y, Theme.LEFT);
      } else {
        int indent = Theme.text(g, color, 17, line.author() + ": ", 20, y, Theme.LEFT);
        Theme.text(g, Theme.TEXT, 17, line.text(), 20 + indent, y, Theme.LEFT);
      }
      y += ROW;
    }
  }

  private void scoreboard() {
    List<Fighter> best =
        client.net.actors(Fighter.class).stream()
            .sorted(Comparator.comparingInt(fighter -> -fighter.kills))
            .limit(MAX_SCOREBOARD_ROWS)
            .toList();
    panel(WIDTH - 266, 16, 250, ROW * best.size() + 38);
    double y = 42;
    scoreboardRow(Theme.DIM, y, "Player", "K", "D");
    for (Fighter fighter : best) {
      y += ROW;
      scoreboardRow(
          Theme.of(fighter.team), y, fighter.name, "" + fighter.kills, "" + fighter.deaths);
    }
  }

  private void scoreboardRow(Color color, double y, String name, String kills, String deaths) {
    Theme.text(g, color, 17, name, WIDTH - 250, y, Theme.LEFT);
    Theme.text(g, color, 17, kills, WIDTH - 76, y, Theme.RIGHT);
    Theme.text(g, color, 17, deaths, WIDTH - 32, y, Theme.RIGHT);
  }

  private void belongings(Fighter me) {
    double top = ArenaMap.HEIGHT - 88;
    panel(WIDTH - 346, top, 330, 72);
    Theme.text(g, Theme.GOLD, 32, "" + me.ammo, WIDTH - 296, top + 39, Theme.CENTRE);
    Theme.text(g, Theme.DIM, 14, "AMMO", WIDTH - 296, top + 59, Theme.CENTRE);
    for (int slot = 0; slot < Fighter.MAX_ITEMS; slot++) {
      double x = WIDTH - 244 + 56 * slot;
      Theme.stroke(g, Theme.WALL, 2, Theme.box(x, top + 13, 46, 46));
      if (slot < me.inventory.size()) {
        Theme.icon(g, me.inventory.get(slot), x + 23, top + 36);
      }
    }
    if (!me.isAlive()) {
      Theme.text(g, Theme.TEXT, 30, "Respawning...", WIDTH / 2.0, 130, Theme.CENTRE);
    }
  }

  private void network(boolean playing) {
    panel(16, 16, 270, playing ? 3 * ROW + 14 : ROW + 14);
    toggle(42, "I", "interpolation", client.interpolation.isEnabled());
    if (!playing) {
      return;
    }
    toggle(42 + ROW, "P", "prediction", client.predicts);
    for (NetStats.Connection link : client.net.stats().connections()) {
      String text =
          "%d ms, %.0f%% loss".formatted(link.roundTripTime().toMillis(), 100 * link.loss());
      Theme.text(g, Theme.DIM, 17, text, 32, 42 + 2 * ROW, Theme.LEFT);
    }
  }

  private void toggle(double y, String key, String label, boolean on) {
    Theme.text(g, Theme.GOLD, 17, key, 38, y, Theme.CENTRE);
    Theme.text(g, Theme.TEXT, 17, label, 58, y, Theme.LEFT);
    Theme.text(g, on ? Theme.GREEN : Theme.DIM, 17, on ? "on" : "off", 270, y, Theme.RIGHT);
  }

  private void panel(double x, double y, double width, double height) {
    Shape box = Theme.box(x, y, width, height);
    Theme.fill(g, Theme.fade(Theme.BACKGROUND, 0.8), box);
    Theme.stroke(g, Theme.WALL, 2, box);
  }
}
