package dev.replication.examples.arena;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Joins a server in a window. */
@Command(name = "client", description = "Joins an arena server in a window.")
public final class ClientCommand extends ArenaCommand {
  @Mixin private JoinOptions join = new JoinOptions();

  @Option(names = "--name", paramLabel = "NAME", description = "The player's name.")
  private String name = "Player";

  @Mixin private LinkOptions link = new LinkOptions(0, 0);

  @Override
  void run() {
    // Nothing is sent before the first tick, so a bad address is reported ahead of the display.
    try (ArenaClient client =
        ArenaClient.join(join.builder(), name, join.connect(link.conditions()))) {
      GameWindow.requireDisplay("The bots command joins without one.");
      GameWindow.run("Arena: " + join.address, new LiveGame(client, () -> {}));
    }
  }
}
