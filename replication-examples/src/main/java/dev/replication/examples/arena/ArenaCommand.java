package dev.replication.examples.arena;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** What the arena's commands share: output, and failures told in one line. */
@Command(mixinStandardHelpOptions = true, showDefaultValues = true, sortOptions = false)
abstract class ArenaCommand implements Callable<Integer> {
  /** The longest time that an option may name: a year. */
  static final int MAX_SECONDS = 365 * 24 * 3600;

  @Spec private @Nullable CommandSpec spec;

  abstract void run() throws IOException;

  @Override
  public final Integer call() {
    try {
      run();
      return 0;
    } catch (CommandException | IOException | UncheckedIOException | IllegalArgumentException e) {
      // The library words its refusals of a port, a host, a key or a file for people to read.
      commandLine().getErr().println(e.getMessage());
      return 1;
    }
  }

  /** Checks a {@code --seconds} that may be left out, to run until the process is stopped. */
  static double timeLimit(@Nullable Double seconds) {
    if (seconds == null) {
      return Double.POSITIVE_INFINITY;
    }
    CommandException.checkRange("--seconds", seconds, 1, MAX_SECONDS);
    return seconds;
  }

  final void print(String format, Object... arguments) {
    commandLine().getOut().println(String.format(Locale.ROOT, format, arguments));
  }

  private CommandLine commandLine() {
    return Objects.requireNonNull(spec).commandLine();
  }
}
