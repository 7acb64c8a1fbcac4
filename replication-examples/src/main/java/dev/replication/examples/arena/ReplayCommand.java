package dev.replication.examples.arena;

import dev.replication.NetClient;
import dev.replication.NetDriver;
import dev.replication.Replay;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Plays a recording, in a window or into a picture. */
@Command(name = "replay", description = "Plays a recorded arena match.")
public final class ReplayCommand extends ArenaCommand {
  /** Played up to a screenshot's moment, since a seek alone shows no shots in the air. */
  private static final Duration RUN_UP = Duration.ofMillis(500);

  @Parameters(paramLabel = "FILE", description = "A file written by --record.")
  private @Nullable Path file;

  @Option(names = "--seek", paramLabel = "SECONDS", description = "Where to start.")
  private double seek;

  @Option(
      names = "--screenshot",
      paramLabel = "FILE",
      description = "Saves that moment as PNG, and opens no window.")
  private @Nullable Path screenshot;

  @Override
  void run() throws IOException {
    CommandException.checkRange("--seek", seek, 0, MAX_SECONDS);
    NetClient.Builder builder = NetDriver.client(Arena.TYPES).listener(ArenaClient.MAP_LOADER);
    try (Replay replay = Replay.open(Objects.requireNonNull(file));
        ArenaClient client = new ArenaClient(builder.play(replay))) {
      ReplayViewer viewer = new ReplayViewer(replay, client);
      Duration wanted = Duration.ofMillis(Math.round(seek * 1000));
      Duration start = Collections.min(List.of(wanted, replay.duration()));
      if (screenshot == null) {
        GameWindow.requireDisplay("Pass --screenshot FILE to save a picture instead.");
        replay.seek(start);
        GameWindow.run("Arena: " + file, viewer);
        return;
      }
      replay.setPaused(true);
      replay.seek(start.minus(RUN_UP));
      do {
        Duration left = start.minus(replay.position());
        replay.advance(Collections.min(List.of(left, Arena.FRAME)));
        viewer.tick();
      } while (replay.position().compareTo(start) < 0);
      Screenshot.save(client, viewer.position(), screenshot);
      for (Match match : client.net.actors(Match.class)) {
        print(
            "%s: %d fighters, red %d : %d blue",
            viewer.position(),
            client.net.actors(Fighter.class).size(),
            match.redScore,
            match.blueScore);
      }
    }
  }
}
