package dev.replication.examples.arena;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Joins a server with bots. */
@Command(name = "bots", description = "Joins an arena server with bots.")
public final class BotsCommand extends ArenaCommand {
  @Mixin private JoinOptions join = new JoinOptions();

  @Option(
      names = {"--bots", "--count"},
      paramLabel = "N",
      description = "How many bots join.")
  private int count = 5;

  @Option(names = "--seconds", paramLabel = "N", description = "Stops after this long.")
  private @Nullable Double seconds;

  @Mixin private LinkOptions link = new LinkOptions(0, 0);

  @Override
  void run() {
    CommandException.checkRange("--bots", count, 1, Bots.MAX);
    double limit = timeLimit(seconds);
    try (Bots bots = new Bots()) {
      for (int i = 0; i < count; i++) {
        bots.add(join.builder(), join.connect(link.conditions()));
      }
      boolean joined = false;
      for (FrameClock clock = new FrameClock(); clock.awaitFrame() < limit; ) {
        bots.tick();
        bots.checkConnected();
        if (!joined && bots.haveJoined()) {
          joined = true;
          print("%d bots are playing on %s", count, join.address);
        }
      }
      if (!joined) {
        throw new CommandException("The bots could not join " + join.address + " in time.");
      }
    }
  }
}
