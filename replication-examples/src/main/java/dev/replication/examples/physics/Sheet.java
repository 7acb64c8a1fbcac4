package dev.replication.examples.physics;

import dev.replication.Actor;
import dev.replication.Rotator;
import dev.replication.Vec3;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.dyn4j.geometry.Convex;
import org.dyn4j.geometry.Rectangle;

/** A picture of the last frame of four scenes: Alice's screen, with the server's state outlined. */
final class Sheet {
  private static final int PIXELS_PER_METRE = 20;
  private static final int MARGIN = 32;
  private static final int WIDTH = (int) (2 * Engine.HALF_WIDTH * PIXELS_PER_METRE) + MARGIN;
  private static final int HEIGHT = (int) (2 * Engine.HALF_HEIGHT * PIXELS_PER_METRE) + MARGIN;
  private static final Color FLOOR = new Color(0x1c2539);
  private static final Color INK = new Color(0xe8edf7);

  private record Layer(Class<? extends Actor> type, int rgb) {}

  private static final List<Layer> LAYERS =
      List.of(
          new Layer(Platform.class, 0x55668f),
          new Layer(Car.class, 0xff5d6c),
          new Layer(Crate.class, 0xffc857),
          new Layer(Hero.class, 0x4db5ff),
          new Layer(Grenade.class, 0x5ee6a0));

  private final BufferedImage image;
  private int panels;

  Sheet() {
    // Otherwise a DISPLAY that leads nowhere would fail the drawing.
    System.setProperty("java.awt.headless", "true");
    image = new BufferedImage(2 * WIDTH + MARGIN, 2 * HEIGHT + MARGIN, BufferedImage.TYPE_INT_RGB);
  }

  void add(String title, Yard yard) {
    Graphics2D g = image.createGraphics();
    g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    g.translate(MARGIN + panels % 2 * WIDTH, MARGIN + panels / 2 * HEIGHT);
    panels++;
    g.setColor(FLOOR);
    g.fillRect(0, 0, WIDTH - MARGIN, HEIGHT - MARGIN);
    g.setColor(INK);
    g.setFont(new Font(Font.SANS_SERIF, Font.BOLD, 14));
    g.drawString(title, 0, -8);
    g.scale(PIXELS_PER_METRE, -PIXELS_PER_METRE);
    g.translate(Engine.HALF_WIDTH, -Engine.HALF_HEIGHT);
    g.setStroke(new BasicStroke(0.05f));
    for (Layer layer : LAYERS) {
      for (Actor actor : yard.alice.link().client().actors(layer.type)) {
        Vec3 at = yard.alice.screen().location(actor);
        Rotator turn = yard.alice.screen().rotation(actor);
        Vec3 front = at.plus(turn.direction().times(RigidBody.of(actor).shape.getRadius() / 2));
        g.setColor(new Color(layer.rgb));
        g.fill(outline(actor, at, turn));
        g.setColor(FLOOR);
        g.draw(new Line2D.Double(at.x(), at.y(), front.x(), front.y()));
      }
      g.setColor(INK);
      yard.server
          .actors(layer.type)
          .forEach(it -> g.draw(outline(it, it.location(), it.rotation())));
    }
    g.dispose();
  }

  void save(Path file) throws IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      ImageIO.write(image, "png", out);
    }
  }

  private static Shape outline(Actor actor, Vec3 at, Rotator turn) {
    Convex convex = RigidBody.of(actor).shape;
    double radius = convex.getRadius();
    Shape shape =
        convex instanceof Rectangle box
            ? new Rectangle2D.Double(
                -box.getWidth() / 2, -box.getHeight() / 2, box.getWidth(), box.getHeight())
            : new Ellipse2D.Double(-radius, -radius, 2 * radius, 2 * radius);
    AffineTransform pose = AffineTransform.getTranslateInstance(at.x(), at.y());
    pose.rotate(Math.toRadians(turn.yaw()));
    return pose.createTransformedShape(shape);
  }
}
