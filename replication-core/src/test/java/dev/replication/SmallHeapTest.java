package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@link CrowdedServer} in a JVM of its own, where unbounded growth is fatal. */
class SmallHeapTest {
  @Test
  void honestPlayersKeepPlayingIn256MibBesideMisbehavingClients(@TempDir Path directory)
      throws Exception {
    Path output = directory.resolve("output.txt");
    Process jvm =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+ExitOnOutOfMemoryError",
                "-Dseed=" + Worlds.SEED,
                "-cp",
                System.getProperty("java.class.path"),
                CrowdedServer.class.getName())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(jvm.waitFor(5, TimeUnit.MINUTES)).as("the game ends").isTrue();
      assertThat(Files.readString(output)).contains("Played 300 rounds");
      assertThat(jvm.exitValue()).isZero();
    } finally {
      jvm.destroyForcibly();
    }
  }
}
