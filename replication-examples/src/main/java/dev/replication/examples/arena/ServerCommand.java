package dev.replication.examples.arena;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs a dedicated server. */
@Command(name = "server", description = "Runs a dedicated arena server.")
public final class ServerCommand extends ArenaCommand {
  @Mixin private ServerOptions options = new ServerOptions();
  @Mixin private LinkOptions link = new LinkOptions(0, 0);

  @Option(names = "--seconds", paramLabel = "N", description = "Stops after this long.")
  private @Nullable Double seconds;

  @Override
  void run() throws IOException {
    double limit = timeLimit(seconds);
    try (ArenaServer server = options.start(link.conditions(), this)) {
      FrameClock clock = new FrameClock();
      for (int players = 0; clock.awaitFrame() < limit; ) {
        server.tick();
        if (players != server.net.connections().size()) {
          players = server.net.connections().size();
          print("Players: %d", players);
        }
      }
    }
  }
}
