package dev.replication.examples.bench;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Bytes and time on the standard workloads, beside the baselines. */
final class WorkloadRows {
  private static final Duration JIT_WARM_UP = Duration.ofSeconds(2);

  /** A workload's bounds on bytes, and on time as a multiple of Kryo's. */
  record Target(Scenario scenario, double mustBytes, double aimBytes, double mustTime, double aimTime) {}

  static final List<Target> TARGETS =
      List.of(
          new Target(Scenario.ARENA, 100, 70, 2.0, 1.0),
          new Target(Scenario.CROWD, 430, 290, 0.75, 0.4),
          new Target(Scenario.ROYALE, 85, 62, 2.0, 1.0),
          new Target(Scenario.UNEVEN, 200, 140, Double.NaN, Double.NaN));

  private final Report report;
  private final Chart chart;

  WorkloadRows(Report report, Chart chart) {
    this.report = report;
    this.chart = chart;
  }

  void measure(Target target) {
    Scenario scenario = target.scenario();
    String name = scenario.name();
    if (scenario.uneven()) {
      report.atMost(name + ": bytes per client and tick", new Runner(scenario, ReplicationPeer::pushed).finish().bytesPerClientTick(), target.mustBytes(), target.aimBytes());
      return;
    }
    List<Function<Workload, Peer>> peers = List.of(ReplicationPeer::pushed, KryoPeer::new, HandWrittenPeer::new);
    peers.forEach(peer -> Runner.warmUp(scenario, peer, JIT_WARM_UP));
    List<Measurement> results = Race.run(peers.stream().map(peer -> new Runner(scenario, peer)).toList());
    chart.add(name, results);
    Measurement ours = results.get(0);
    double kryoMicros = results.get(1).medianMicros();
    report.atMost(name + ": bytes per client and tick", ours.bytesPerClientTick(), target.mustBytes(), target.aimBytes());
    report.atMost(name + ": time ÷ Kryo's, push fields", ours.medianMicros() / kryoMicros, target.mustTime(), target.aimTime());
    report.note(name + ": time ÷ the hand-written loop's", ours.medianMicros() / results.get(2).medianMicros());
    report.note(name + ": median tick, µs", ours.medianMicros());
    report.atMost(name + ": p99 tick ÷ median tick", ours.p99Micros() / ours.medianMicros(), 3, 1.5);
    double cipher = CipherGarbage.perSealAndOpen() * scenario.viewers();
    report.atMost(name + ": garbage per tick beyond the JDK cipher's, KB", Math.max(0, ours.garbagePerTick() - cipher) / 1e3, 10, 0);
  }

  void measurePolled() {
    Runner.warmUp(Scenario.ARENA, ReplicationPeer::polled, JIT_WARM_UP);
    Runner.warmUp(Scenario.ARENA, KryoPeer::new, JIT_WARM_UP);
    List<Measurement> results = Race.run(List.of(new Runner(Scenario.ARENA, ReplicationPeer::polled), new Runner(Scenario.ARENA, KryoPeer::new)));
    report.atMost("arena: time ÷ Kryo's, polled fields", results.get(0).medianMicros() / results.get(1).medianMicros(), 2.5, 1.5);
  }

  void measureClient() {
    List<ReplicationPeer> made = new ArrayList<>();
    Runner runner = new Runner(Scenario.CROWD, workload -> {
      made.add(ReplicationPeer.pushed(workload));
      return made.get(0);
    });
    for (int tick = 0; !runner.isDone(); tick++) {
      if (tick == Workload.WARMUP_TICKS) {
        made.get(0).takeClientMicros();
      }
      runner.tick();
    }
    report.atMost("crowd: a client's tick ÷ the server's", made.get(0).takeClientMicros() / runner.finish().medianMicros(), 0.2, 0.1);
  }
}
