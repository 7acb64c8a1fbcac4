package dev.replication.examples.soak;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The {@code soak} command. */
@Command(
    name = "soak",
    description = "Plays random games over a faulty simulated network and checks every guarantee.",
    mixinStandardHelpOptions = true,
    showDefaultValues = true)
public final class SoakCommand implements Callable<Integer> {
  private record Outcome(long seed, long checksum, @Nullable Throwable failure) {}

  private static final int FAILURES_SHOWN_IN_FULL = 3;

  /** So many seeds are played on all cores, and then reported in order. */
  private static final int BATCH = 100;

  @Option(names = "--seed", description = "The first seed.")
  private long firstSeed = 1;

  @Option(names = "--seeds", description = "How many short games to play, one for each seed.")
  private int seeds = 200;

  @Option(
      names = "--hours",
      description = "Play one game of this many simulated hours instead, and watch the heap.")
  private @Nullable Integer hours;

  @Spec private @Nullable CommandSpec spec;

  /** For picocli. */
  public SoakCommand() {}

  @Override
  public Integer call() {
    CommandLine commandLine = Objects.requireNonNull(spec).commandLine();
    if (seeds < 1 || (hours != null && hours < 1)) {
      throw new ParameterException(commandLine, "--seeds and --hours must be at least 1.");
    }
    PrintWriter out = commandLine.getOut();
    return (hours == null ? playSeeds(out) : playLong(out, hours)) ? 0 : 1;
  }

  private boolean playSeeds(PrintWriter out) {
    int failures = 0;
    long checksum = 0;
    for (long from = 0; from < seeds; from += BATCH) {
      long first = firstSeed + from;
      LongStream batch = LongStream.range(first, first + Math.min(BATCH, seeds - from));
      for (Outcome outcome : batch.parallel().mapToObj(SoakCommand::play).toList()) {
        Throwable failure = outcome.failure();
        if (failure == null) {
          checksum = 31 * checksum + outcome.checksum();
          continue;
        }
        out.printf(
            "FAILED: soak --seed %d --seeds 1: %s%n",
            outcome.seed(), failure.toString().lines().findFirst().orElse(""));
        if (++failures <= FAILURES_SHOWN_IN_FULL) {
          failure.printStackTrace(out);
        }
      }
    }
    out.printf(
        "%d of %d seeds from %d passed. Checksum of their datagrams: %016x%n",
        seeds - failures, seeds, firstSeed, checksum);
    return failures == 0;
  }

  private static Outcome play(long seed) {
    try {
      return new Outcome(seed, Soak.play(seed), null);
    } catch (AssertionError | RuntimeException failure) {
      return new Outcome(seed, 0, failure);
    }
  }

  private boolean playLong(PrintWriter out, int length) {
    HeapTrend heap = new HeapTrend();
    long[] reportedHours = {0};
    try {
      Soak.playLong(
          firstSeed,
          Duration.ofHours(length),
          played -> {
            long bytes = HeapTrend.liveBytes();
            heap.add(bytes);
            if (played.toHours() > reportedHours[0]) {
              reportedHours[0] = played.toHours();
              out.printf("hour %d: %,d KiB live%n", played.toHours(), bytes / 1_024);
            }
          });
    } catch (AssertionError | RuntimeException failure) {
      out.printf("FAILED: soak --seed %d --hours %d%n", firstSeed, length);
      failure.printStackTrace(out);
      return false;
    }
    out.printf(
        "%d simulated hours passed. The heap %s: %+,d KiB from the second quarter to the last.%n",
        length, heap.isFlat() ? "stays flat" : "GROWS", heap.growthBytes() / 1_024);
    return heap.isFlat();
  }
}
