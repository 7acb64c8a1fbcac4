package dev.replication.examples.arena;

import dev.replication.NetDriver;
import dev.replication.testing.LinkConditions;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs a listen server: its host is an ordinary client, on a transport within the process. */
@Command(name = "host", description = "Runs an arena server and plays on it, with bots.")
public final class HostCommand extends ArenaCommand {
  @Option(names = "--name", paramLabel = "NAME", description = "The player's name.")
  private String name = "Host";

  @Option(names = "--bots", paramLabel = "N", description = "How many bots join.")
  private int botCount = 5;

  @Mixin private ServerOptions options = new ServerOptions();
  @Mixin private LinkOptions link = new LinkOptions(0, 0);

  @Override
  void run() throws IOException {
    CommandException.checkRange("--bots", botCount, 0, Bots.MAX);
    LinkConditions conditions = link.conditions();
    GameWindow.requireDisplay("The server and demo commands run without one.");
    try (ArenaServer server = options.start(LinkConditions.PERFECT, this);
        Bots bots = new Bots();
        ArenaClient host =
            ArenaClient.join(
                NetDriver.client(Arena.TYPES),
                name,
                conditions.applyTo(server.net.localTransport()))) {
      for (int i = 0; i < botCount; i++) {
        bots.add(NetDriver.client(Arena.TYPES), conditions.applyTo(server.net.localTransport()));
      }
      Runnable everyFrame =
          () -> {
            server.tick();
            bots.tick();
          };
      GameWindow.run("Arena", new LiveGame(host, everyFrame));
    }
  }
}
