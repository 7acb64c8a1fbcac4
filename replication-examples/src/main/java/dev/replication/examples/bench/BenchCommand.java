package dev.replication.examples.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code bench} command. */
@Command(
    name = "bench",
    mixinStandardHelpOptions = true,
    description =
        "Measures bytes, time and heap, and prints a Markdown table. Takes about 20 minutes.")
public final class BenchCommand implements Callable<Integer> {
  /** Without a fixed, touched heap, page faults slow whichever peer allocates most. */
  private static final List<String> JVM_OPTIONS =
      List.of(
          "-Xms4g",
          "-Xmx4g",
          "-XX:+AlwaysPreTouch",
          "-Dfile.encoding=UTF-8",
          "-Dstdout.encoding=UTF-8");

  @Parameters(paramLabel = "PART", description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
  private List<Bench.Part> parts = new ArrayList<>();

  @Option(
      names = "--chart",
      paramLabel = "FILE",
      description = "Draws action and brawl as an SVG file.")
  private @Nullable Path chartFile;

  @Option(names = "--brief", description = "Takes one short run for each figure, for a rough look.")
  private boolean brief;

  @Option(
      names = "--seed",
      description = "Picks the characters' moves and the lost packets. Default: 1.")
  private long seed = 1;

  @Option(
      names = "--here",
      description = "Runs in this JVM, as a profiler needs, instead of a new one.")
  private boolean here;

  @Spec private @Nullable CommandSpec spec;

  /** For picocli. */
  public BenchCommand() {}

  /** Runs the command in a JVM of its own. */
  public static void main(String[] args) {
    System.exit(new CommandLine(new BenchCommand()).execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException, GeneralSecurityException {
    List<Bench.Part> chosen = parts.isEmpty() ? List.of(Bench.Part.values()) : parts;
    checkChart(chosen);
    if (!here) {
      return fork(chosen);
    }
    Bench bench = new Bench(seed, brief);
    for (int i = 0; i < chosen.size(); i++) {
      System.out.printf("[%d/%d] %s%n", i + 1, chosen.size(), chosen.get(i));
      bench.measure(chosen.get(i));
    }
    System.out.printf(
        "%nJDK %s, %d cores.%n%n%s",
        Runtime.version(), Runtime.getRuntime().availableProcessors(), bench.report);
    if (chartFile != null) {
      Files.writeString(chartFile, bench.chart.toSvg());
    }
    return 0;
  }

  /** Refuses now what would otherwise fail, or draw nothing, after minutes of measuring. */
  private void checkChart(List<Bench.Part> chosen) {
    CommandLine commandLine = Objects.requireNonNull(spec).commandLine();
    if (chartFile == null) {
      return;
    }
    if (!chosen.contains(Bench.Part.action) && !chosen.contains(Bench.Part.brawl)) {
      throw new ParameterException(
          commandLine, "--chart draws action and brawl. Name one of those parts.");
    }
    if (Files.isDirectory(chartFile)
        || !Files.isDirectory(chartFile.toAbsolutePath().resolveSibling("."))) {
      throw new ParameterException(
          commandLine, "--chart needs a file in a folder that exists, but got " + chartFile + ".");
    }
  }

  private int fork(List<Bench.Part> chosen) throws IOException, InterruptedException {
    List<String> arguments = new ArrayList<>(List.of("--here", "--seed=" + seed));
    if (brief) {
      arguments.add("--brief");
    }
    if (chartFile != null) {
      arguments.add("--chart=" + chartFile.toAbsolutePath());
    }
    chosen.forEach(part -> arguments.add(part.name()));
    return Fork.start(JVM_OPTIONS, BenchCommand.class, arguments).waitFor();
  }
}
