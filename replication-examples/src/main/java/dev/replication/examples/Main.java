package dev.replication.examples;

import dev.replication.examples.arena.BotsCommand;
import dev.replication.examples.arena.ClientCommand;
import dev.replication.examples.arena.DemoCommand;
import dev.replication.examples.arena.HostCommand;
import dev.replication.examples.arena.ReplayCommand;
import dev.replication.examples.arena.ServerCommand;
import dev.replication.examples.bench.BenchCommand;
import dev.replication.examples.fleet.FleetCommand;
import dev.replication.examples.physics.PhysicsCommand;
import dev.replication.examples.soak.SoakCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;

/** The command line of the examples: {@code mvn -q compile exec:java -Dexec.args="COMMAND"}. */
@Command(
    name = "replication-examples",
    description = "Runs an example or a benchmark. With no arguments, runs demo.",
    mixinStandardHelpOptions = true,
    version = "replication 0.1.0",
    subcommands = {
      DemoCommand.class,
      HostCommand.class,
      ServerCommand.class,
      ClientCommand.class,
      BotsCommand.class,
      PhysicsCommand.class,
      FleetCommand.class,
      BenchCommand.class,
      SoakCommand.class,
      ReplayCommand.class,
      HelpCommand.class,
    })
public final class Main {
  private static final String[] DEFAULT_ARGUMENTS = {"demo"};

  private Main() {}

  /** Returns the commands, set up to report a bad argument in one line. */
  public static CommandLine commandLine() {
    return new CommandLine(new Main())
        .setParameterExceptionHandler(
            (mistake, args) -> {
              CommandLine command = mistake.getCommandLine();
              command.getErr().println(mistake.getMessage() + " (see --help)");
              return CommandLine.ExitCode.USAGE;
            });
  }

  /** Runs one command, and exits with its status if it fails. */
  public static void main(String[] args) {
    int status = commandLine().execute(args.length == 0 ? DEFAULT_ARGUMENTS : args);
    // Under exec:java this JVM is Maven's, which should finish normally after a success.
    if (status != 0) {
      System.exit(status);
    }
  }
}
