package dev.replication.examples.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code bench} command. */
@Command(
    name = "bench",
    mixinStandardHelpOptions = true,
    description = "Measures bytes, time and heap beside the baselines. Takes about ten minutes.")
public final class BenchCommand implements Callable<Integer> {
  /** Without a fixed, touched heap, page faults slow the baseline that allocates most. */
  private static final List<String> JVM_OPTIONS =
      List.of("-Xms4g", "-Xmx4g", "-XX:+AlwaysPreTouch");

  @SuppressWarnings("MemberName") // These are the words that users type.
  enum Part {
    arena,
    crowd,
    royale,
    uneven,
    spinning,
    polled,
    idle,
    scale,
    heap,
    join,
    rpc,
    udp,
    jmh
  }

  @Parameters(
      paramLabel = "PART",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: all but jmh.")
  private List<Part> parts = new ArrayList<>();

  @Option(
      names = "--chart",
      paramLabel = "FILE",
      description = "Draws the workloads as an SVG file.")
  private @Nullable Path chartFile;

  @Option(
      names = "--here",
      description = "Runs in this JVM, as a profiler needs, instead of a new one.")
  private boolean here;

  private final Report report = new Report();
  private final Chart chart = new Chart();
  private final WorkloadRows workloads = new WorkloadRows(report, chart);

  /** Runs the command in a JVM of its own. */
  public static void main(String[] args) {
    System.exit(new CommandLine(new BenchCommand()).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    List<Part> chosen =
        parts.isEmpty()
            ? Arrays.stream(Part.values()).filter(part -> part != Part.jmh).toList()
            : parts;
    if (!here) {
      return fork(chosen);
    }
    for (Part part : chosen) {
      System.out.printf("[%d/%d] %s%n", chosen.indexOf(part) + 1, chosen.size(), part);
      measure(part);
    }
    if (report.isEmpty()) {
      return 0;
    }
    System.out.printf(
        "%nEvery simulated client converged. JDK %s, %d cores.%n%n%s",
        Runtime.version(), Runtime.getRuntime().availableProcessors(), report);
    if (chartFile != null) {
      Files.writeString(chartFile, chart.toSvg());
    }
    return 0;
  }

  private void measure(Part part) throws Exception {
    ScaleRows scale = new ScaleRows(report);
    switch (part) {
      case arena, crowd, royale, uneven ->
          workloads.measure(WorkloadRows.TARGETS.get(part.ordinal()));
      case spinning -> workloads.measureSpinning();
      case polled -> workloads.measurePolled();
      case idle -> scale.measureBystanders(workloads.arena());
      case scale -> scale.measureThousandClients(workloads.arena());
      case heap -> scale.measureHeap();
      case join -> scale.measureJoinStorm();
      case rpc -> RpcRows.measure(report);
      case udp -> UdpRows.measure(report);
      case jmh -> InnerLoops.run();
    }
  }

  private int fork(List<Part> chosen) throws IOException, InterruptedException {
    List<String> arguments = new ArrayList<>(List.of("--here"));
    if (chartFile != null) {
      arguments.add("--chart=" + chartFile.toAbsolutePath());
    }
    chosen.forEach(part -> arguments.add(part.name()));
    List<String> options = new ArrayList<>(JVM_OPTIONS);
    options.add("-Dfile.encoding=UTF-8");
    return Fork.start(options, BenchCommand.class, arguments).waitFor();
  }
}
