package dev.replication.examples.arena;

import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;

/** Draws a client's view into a PNG file, with no need of a display. */
final class Screenshot {
  private static final double SCALE = 0.625;

  private Screenshot() {}

  static void save(ArenaClient client, String caption, Path file) {
    // Otherwise a DISPLAY that leads nowhere would fail the drawing.
    System.setProperty("java.awt.headless", "true");
    BufferedImage image =
        new BufferedImage(
            (int) (ArenaMap.WIDTH * SCALE), (int) (Hud.HEIGHT * SCALE), BufferedImage.TYPE_INT_RGB);
    Graphics2D g = image.createGraphics();
    Scene.paint(g, SCALE, client, caption);
    g.dispose();
    try (OutputStream out = Files.newOutputStream(file)) {
      ImageIO.write(image, "png", out);
    } catch (IOException e) {
      throw new CommandException("Cannot write the screenshot " + file + ": " + e + ".");
    }
  }
}
