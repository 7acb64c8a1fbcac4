package dev.replication.examples.physics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.examples.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PhysicsCommandTest {
  @Test
  void everyFigureHoldsAndEachKindOfActorIsDrawn(@TempDir Path folder) throws IOException {
    Path picture = folder.resolve("physics.png");
    StringWriter out = new StringWriter();

    int status =
        Main.commandLine()
            .setOut(new PrintWriter(out))
            .execute("physics", "--screenshot=" + picture);

    assertThat(status).as(out.toString()).isZero();
    assertThat(out.toString()).contains("corrections aboard").doesNotContain("MISSED");
    var image = ImageIO.read(picture.toFile());
    int width = image.getWidth();
    assertThat(
            IntStream.of(image.getRGB(0, 0, width, image.getHeight(), null, 0, width)).distinct())
        .contains(0xff55668f, 0xffff5d6c, 0xffffc857, 0xff4db5ff, 0xff5ee6a0);
  }
}
