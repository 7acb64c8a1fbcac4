package dev.replication.examples;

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
      HelpCommand.class,
    })
public final class Main {
  private static final String[] DEFAULT_ARGUMENTS = {"demo"};

  private Main() {}

  /** Runs one command, and exits with its status if it fails. */
  public static void main(String[] args) {
    int status = new CommandLine(new Main()).execute(args.length == 0 ? DEFAULT_ARGUMENTS : args);
    // Under exec:java this JVM is Maven's, which should finish normally after a success.
    if (status != 0) {
      System.exit(status);
    }
  }
}
