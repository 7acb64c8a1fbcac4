package dev.replication.examples.bench;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Takes the measurements of each part, and adds them to the table and the chart. */
final class Bench {
  @SuppressWarnings("MemberName") // These are the words that users type.
  enum Part {
    action,
    brawl,
    lines,
    crowd,
    royale,
    far,
    garbage,
    heap,
    idle,
    scale,
    matches,
    udp,
    websocket,
    browser
  }

  private static final int HERTZ = 30;
  private static final int FAST_HERTZ = 128;
  private static final int IDLE_ACTORS = 100_000;

  final Report report = new Report();
  final Chart chart = new Chart();
  private final long seed;
  private final int runs;

  /** How many ticks a headline run measures. The other parts take a share of that. */
  private final int ticks;

  Bench(long seed, boolean brief) {
    this.seed = seed;
    runs = brief ? 1 : 3;
    ticks = brief ? 150 : 600;
  }

  void measure(Part part) throws IOException, InterruptedException, GeneralSecurityException {
    switch (part) {
      case action -> besideKryo(Workload.ACTION);
      case brawl -> besideKryo(Workload.BRAWL);
      case lines -> bytesOf(Workload.LINES);
      case crowd -> bytesOf(Workload.CROWD);
      case royale -> bytesOf(Workload.ROYALE);
      case far -> farPlayers();
      case garbage ->
          report.add(
              "action: garbage in a tick, KB",
              Garbage.perTick(Workload.ACTION, HERTZ, seed, ticks / 2) / 1_000);
      case heap -> heap();
      case idle -> idleActors();
      case scale -> tenTimes();
      case matches -> manyMatches();
      case udp -> overSockets(SocketRun.Carrier.UDP, "UDP");
      case websocket -> overSockets(SocketRun.Carrier.WEBSOCKET, "WebSocket");
      case browser -> script();
    }
  }

  private void besideKryo(Workload workload) {
    Run median =
        IntStream.range(0, runs)
            .mapToObj(run -> Run.of(Match.of(workload, HERTZ, seed), ticks))
            .sorted(Comparator.comparingDouble(Run::timeOverKryos))
            .toList()
            .get(runs / 2);
    report.add(workload + ": bytes for each client and tick", median.bytes(), median.kryoBytes());
    report.add(workload + ": median tick, ms", median.millis(), median.kryoMillis());
    report.add(workload + ": median tick ÷ Kryo's", median.timeOverKryos());
    report.add(workload + ": p99 tick ÷ median tick", median.p99Millis() / median.millis());
    chart.add(workload.name(), median);
  }

  private void bytesOf(Workload workload) {
    Run run = Run.of(Match.of(workload, HERTZ, seed), ticks / 2);
    report.add(workload + ": bytes for each client and tick", run.bytes());
  }

  private void farPlayers() {
    double near = fastBytes(100);
    report.add("action at 128 Hz, round trips of 100 ms: bytes for each client and tick", near);
    report.add("action at 128 Hz: bytes at 500 ms ÷ bytes at 100 ms", fastBytes(500) / near);
  }

  private double fastBytes(int roundTripMillis) {
    Scene scene = Workload.ACTION.newScene(FAST_HERTZ, seed);
    Match match = new Match(scene, seed, transport -> transport).join(client -> roundTripMillis);
    // At least two seconds, for the acknowledgements to be under way.
    return Run.of(match, Math.max(2 * FAST_HERTZ, ticks * 2 / 3)).bytes();
  }

  private void heap() {
    report.add("heap for an idle actor, bytes", Heap.perIdleActor(IDLE_ACTORS));
    report.add(
        "heap for each connection that holds a slider, bytes", Heap.perHeldActor(Workload.CROWD));
    report.add(
        "heap for each connection that holds a character, bytes",
        Heap.perHeldActor(Workload.BRAWL));
  }

  private void idleActors() {
    try (Match crowded = Match.of(Workload.ACTION, HERTZ, seed);
        Match plain = Match.of(Workload.ACTION, HERTZ, seed)) {
      crowded.game.addIdleActors(IDLE_ACTORS);
      report.add(
          "action with 100,000 more idle actors: tick ÷ action's",
          Run.timeRatio(crowded, plain, runs, ticks / 5));
    }
  }

  private void tenTimes() {
    try (Match large = Match.of(Workload.ACTION.scaledTo(1_000), HERTZ, seed);
        Match plain = Match.of(Workload.ACTION, HERTZ, seed)) {
      report.add(
          "action with ten times the clients, actors and area: tick ÷ action's",
          Run.timeRatio(large, plain, runs, ticks / 10));
    }
  }

  private void manyMatches() throws IOException, InterruptedException {
    MatchesRun best = null;
    for (int matches : List.of(100, 200, 400, 800)) {
      MatchesRun run = MatchesRun.play(matches, ticks / HERTZ).orElse(null);
      if (run == null) {
        System.out.printf("  %d matches: not all players could join and stay%n", matches);
        break;
      }
      System.out.printf(
          "  %d matches: %d players, %.2f%% of frames late, %.2f%% loss, %.1f inputs a second from each, %.2f cores%n",
          matches,
          run.players(),
          100 * run.lateShare(),
          100 * run.loss(),
          run.inputsPerSecond(),
          run.cores());
      if (!run.served()) {
        break;
      }
      best = run;
    }
    report.add("matches of 8 players on one port at 30 Hz", best == null ? 0 : best.matches());
    if (best != null) {
      report.add("those matches: threads", (double) best.threads());
      report.add("those matches: direct memory, MiB", best.directMiB());
      report.add("those matches: heap, MiB", best.heapMiB());
      report.add("those matches: cores in use", best.cores());
      report.add("those matches: bytes for each client and second", best.bytesPerSecond());
    }
  }

  private void script() throws InterruptedException, IOException {
    report.add("JavaScript client: size gzipped, KB", BrowserRun.gzippedBytes() / 1_000.0);
    try {
      BrowserRun.Millis tick = BrowserRun.millisPerTick(Workload.BRAWL, seed, ticks / HERTZ);
      report.add("JavaScript client: brawl tick in Node, ms", tick.plain());
      report.add(
          "JavaScript client: the same, and interpolating all 1,000 actors, ms", tick.drawn());
    } catch (IOException noNode) {
      System.out.println("  Its time is not measured. Install Node: " + noNode.getMessage());
    }
  }

  private void overSockets(SocketRun.Carrier carrier, String name)
      throws IOException, InterruptedException {
    int served = 0;
    for (int clients : List.of(100, 200, 300, 600, 1_000)) {
      SocketRun.Result result =
          SocketRun.play(carrier, Workload.ACTION.scaledTo(clients), seed, ticks);
      System.out.printf(
          "  %d clients: at p99 a tick ends %.1f ms after it was due%s%n",
          clients, result.p99Millis(), result.keptUp() ? "" : ", and the clients fall behind");
      if (!result.served()) {
        break;
      }
      served = clients;
    }
    report.add("action over loopback " + name + ": clients served at 30 Hz", served);
  }
}
