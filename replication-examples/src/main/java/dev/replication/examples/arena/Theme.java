package dev.replication.examples.arena;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.RoundRectangle2D;

/** Colours, and the few drawing steps that the scene and the panels share. */
final class Theme {
  static final Color BACKGROUND = new Color(0x0b0f19);
  static final Color FLOOR = new Color(0x141b2b);
  static final Color GRID = new Color(0x1c2539);
  static final Color WALL = new Color(0x2f3b57);
  static final Color WALL_EDGE = new Color(0x55668f);
  static final Color TEXT = new Color(0xe8edf7);
  static final Color DIM = new Color(0x8b98b5);
  static final Color GOLD = new Color(0xffc857);
  static final Color GREEN = new Color(0x5ee6a0);
  private static final Color RED = new Color(0xff5d6c);
  private static final Color BLUE = new Color(0x4db5ff);

  // How much of a text lies to the left of its x.
  static final double LEFT = 0;
  static final double CENTRE = 0.5;
  static final double RIGHT = 1;

  private Theme() {}

  static Color of(Team team) {
    return team == Team.RED ? RED : BLUE;
  }

  static Color fade(Color color, double opacity) {
    return new Color(color.getRed(), color.getGreen(), color.getBlue(), (int) (255 * opacity));
  }

  static Shape circle(double x, double y, double radius) {
    return new Ellipse2D.Double(x - radius, y - radius, 2 * radius, 2 * radius);
  }

  static Shape box(double x, double y, double width, double height) {
    return new RoundRectangle2D.Double(x, y, width, height, 10, 10);
  }

  static void fill(Graphics2D g, Color color, Shape shape) {
    g.setColor(color);
    g.fill(shape);
  }

  static void stroke(Graphics2D g, Color color, double width, Shape shape) {
    g.setColor(color);
    g.setStroke(new BasicStroke((float) width, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
    g.draw(shape);
  }

  /** Draws a line of text, and returns its width. */
  static int text(
      Graphics2D g, Color color, int size, String text, double x, double y, double alignment) {
    g.setFont(new Font(Font.SANS_SERIF, Font.BOLD, size));
    g.setColor(color);
    int width = g.getFontMetrics().stringWidth(text);
    g.drawString(text, (float) (x - width * alignment), (float) y);
    return width;
  }

  static void icon(Graphics2D g, Item item, double x, double y) {
    if (item == Item.MEDKIT) {
      stroke(g, GREEN, 6, new Line2D.Double(x - 8, y, x + 8, y));
      stroke(g, GREEN, 6, new Line2D.Double(x, y - 8, x, y + 8));
    } else {
      stroke(g, GOLD, 8, new Line2D.Double(x - 3, y + 3, x + 6, y - 6));
      stroke(g, RED, 3, new Line2D.Double(x - 10, y + 1, x - 1, y + 10));
    }
  }
}
