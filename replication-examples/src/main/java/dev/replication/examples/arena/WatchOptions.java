package dev.replication.examples.arena;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags for watching a server, later or live. */
final class WatchOptions {
  @Option(names = "--record", paramLabel = "FILE", description = "Records the match, for replay.")
  private @Nullable Path recording;

  @Option(
      names = "--inspect",
      arity = "0..1",
      fallbackValue = "0",
      paramLabel = "PORT",
      description = "Serves the inspector's page to this machine, by default on a free port.")
  private @Nullable Integer inspectorPort;

  /** Starts what was asked for. If that fails, the server is closed. */
  void applyTo(ArenaServer server, ArenaCommand command) throws IOException {
    try {
      if (inspectorPort != null) {
        command.print("Inspector: %s", server.inspect(inspectorPort));
      }
      if (recording != null) {
        server.record(recording);
        command.print("Recording to %s", recording);
      }
    } catch (IOException | RuntimeException e) {
      server.close();
      throw e;
    }
  }
}
