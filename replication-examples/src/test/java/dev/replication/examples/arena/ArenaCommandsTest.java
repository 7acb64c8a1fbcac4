package dev.replication.examples.arena;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.examples.Main;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands as a user does, on loopback. */
@Timeout(90)
class ArenaCommandsTest {
  @TempDir Path folder;

  private record Result(int status, String out, String err) {}

  @Test
  void demoMatchesTheServerAndItsRecordingPlaysBack() throws IOException {
    Path recording = folder.resolve("match.replay");
    Path live = folder.resolve("live.png");
    Path replayed = folder.resolve("replayed.png");

    Result demo =
        run(
            "demo",
            "--seconds=2",
            "--bots=4",
            "--browser",
            "--record=" + recording,
            "--screenshot=" + live);
    assertThat(demo.status()).as(demo.toString()).isZero();
    assertThat(demo.out()).contains("Play for 2 s at http://127.0.0.1:");
    assertThat(demo.out().lines().filter(line -> line.endsWith(" yes"))).hasSize(4);

    Result replay = run("replay", recording.toString(), "--seek=600", "--screenshot=" + replayed);
    assertThat(replay.status()).as(replay.toString()).isZero();
    assertThat(replay.out()).contains("4 fighters");

    for (Path picture : List.of(live, replayed)) {
      BufferedImage image = ImageIO.read(picture.toFile());
      int[] pixels =
          image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
      Set<Integer> colors = IntStream.of(pixels).boxed().collect(Collectors.toSet());
      assertThat(colors).contains(Theme.of(Team.RED).getRGB(), Theme.of(Team.BLUE).getRGB());
    }
  }

  @Test
  void badArgumentsGetOneLineEach() {
    assertRefused("--seconds", "demo", "--seconds=soon");
    assertRefused("--seconds", "demo", "--seconds=NaN");
    assertRefused("--loss", "demo", "--loss=101");
    assertRefused("--frobnicate", "demo", "--frobnicate");
    assertRefused("--port", "server", "--port=70000");
    assertRefused("HOST:PORT", "client", "127.0.0.1:seven");
    assertRefused("FILE", "replay");
  }

  @Test
  void portInUseIsNamed() throws IOException {
    try (DatagramSocket taken = new DatagramSocket(new InetSocketAddress("127.0.0.1", 0))) {
      String port = String.valueOf(taken.getLocalPort());
      assertRefused(port, "server", "--bind=127.0.0.1", "--port=" + port, "--seconds=1");
    }
  }

  @Test
  void missingOrForeignFileIsNamed() throws IOException {
    Path notes = Files.writeString(folder.resolve("notes.txt"), "This is not a recording at all.");
    assertRefused("notes.txt", "replay", notes.toString());
    assertRefused(
        "notes.txt",
        "server",
        "--bind=127.0.0.1",
        "--port=0",
        "--seconds=1",
        "--identity=" + notes);
    assertRefused("absent", "replay", folder.resolve("absent").toString());
  }

  private static void assertRefused(String mention, String... arguments) {
    Result result = run(arguments);
    assertThat(result.status()).isNotZero();
    assertThat(result.err()).hasLineCount(1).contains(mention).doesNotContain("Exception");
  }

  private static Result run(String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.commandLine()
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(err))
            .execute(arguments);
    return new Result(status, out.toString(), err.toString());
  }
}
