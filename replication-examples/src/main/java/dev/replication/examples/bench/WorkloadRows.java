package dev.replication.examples.bench;

import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Bytes and time on the standard workloads, beside the baselines. */
final class WorkloadRows {
  private static final Duration JIT_WARM_UP = Duration.ofSeconds(2);

  /** A workload's bounds on bytes, and on time as a multiple of Kryo's. */
  record Target(
      Scenario scenario, double mustBytes, double aimBytes, double mustTime, double aimTime) {}

  static final List<Target> TARGETS =
      List.of(
          new Target(Scenario.ARENA, 100, 70, 2.0, 1.0),
          new Target(Scenario.CROWD, 430, 290, 0.75, 0.4),
          new Target(Scenario.ROYALE, 85, 62, 2.0, 1.0),
          new Target(Scenario.UNEVEN, 200, 140, Double.NaN, Double.NaN));

  private final Report report;
  private final Chart chart;
  private @Nullable Rehearsal arena;

  WorkloadRows(Report report, Chart chart) {
    this.report = report;
    this.chart = chart;
  }

  /** Returns a run of the arena, which other rows compare with. */
  Rehearsal arena() {
    if (arena == null) {
      arena = ReplicationPeer.rehearse(Scenario.ARENA, Unit.Pushed::new);
    }
    return arena;
  }

  void measure(Target target) {
    Scenario scenario = target.scenario();
    String name = scenario.name();
    if (scenario.uneven()) {
      measureUneven(target);
      return;
    }
    Rehearsal rehearsal =
        raceBesideClients(
            name + ", push fields",
            scenario,
            Unit.Pushed::new,
            target.mustTime(),
            target.aimTime());
    arena = scenario.equals(Scenario.ARENA) ? rehearsal : arena;
    List<Measurement> results =
        race(
            scenario,
            List.of(
                rehearsal::serverAlone,
                KryoPeer::new,
                HandWrittenPeer::new,
                rehearsal::clientAlone));
    chart.add(name, results.subList(0, 3));
    Measurement ours = results.get(0);
    report.atMost(
        name + ", push fields: time ÷ Kryo's, alone",
        Race.ratio(results),
        target.mustTime(),
        target.aimTime());
    report.note(
        name + ": time ÷ the hand-written loop's, alone",
        ours.medianMicros() / results.get(2).medianMicros());
    report.note(name + ": median tick, alone, µs", ours.medianMicros());
    report.atMost(
        name + ": p99 tick ÷ median tick, alone", ours.p99Micros() / ours.medianMicros(), 3, 1.5);
    report.atMost(
        name + ": bytes per client and tick",
        ours.bytesPerClientTick(),
        target.mustBytes(),
        target.aimBytes());
    double cipher = CipherGarbage.perSealAndOpen() * scenario.viewers();
    report.atMost(
        name + ": garbage per tick beyond the JDK cipher's, KB",
        Math.max(0, ours.garbagePerTick() - cipher) / 1e3,
        10,
        0);
    if (scenario.equals(Scenario.CROWD)) {
      report.atMost(
          name + ": a client's tick ÷ the server's, each alone",
          results.get(3).medianMicros() / ours.medianMicros(),
          0.2,
          0.1);
    }
  }

  void measurePolled() {
    Rehearsal rehearsal =
        raceBesideClients("arena, polled fields", Scenario.ARENA, Unit.Polled::new, 2.5, 1.5);
    List<Measurement> results =
        race(Scenario.ARENA, List.of(rehearsal::serverAlone, KryoPeer::new));
    report.atMost("arena, polled fields: time ÷ Kryo's, alone", Race.ratio(results), 2.5, 1.5);
  }

  /** Has no targets. Kryo's messages carry a yaw of one byte, and no velocity. */
  void measureSpinning() {
    Rehearsal rehearsal = ReplicationPeer.rehearse(Scenario.SPINNING, Unit.Pushed::new);
    List<Measurement> results =
        race(Scenario.SPINNING, List.of(rehearsal::serverAlone, KryoPeer::new));
    report.note("spinning: bytes per client and tick", results.get(0).bytesPerClientTick());
    report.note("spinning, push fields: time ÷ Kryo's, alone", Race.ratio(results));
  }

  /** Has no target for time, but shows what movers cost that keep to no line. */
  private void measureUneven(Target target) {
    Scenario scenario = target.scenario();
    Rehearsal rehearsal = ReplicationPeer.rehearse(scenario, Unit.Pushed::new);
    List<Measurement> results = race(scenario, List.of(rehearsal::serverAlone, KryoPeer::new));
    report.atMost(
        scenario.name() + ": bytes per client and tick",
        results.get(0).bytesPerClientTick(),
        target.mustBytes(),
        target.aimBytes());
    report.note(scenario.name() + ", push fields: time ÷ Kryo's, alone", Race.ratio(results));
  }

  /** The baselines run beside our clients as well, to show what cold caches cost by themselves. */
  private Rehearsal raceBesideClients(
      String name, Scenario scenario, Supplier<Unit> newUnit, double must, double aim) {
    Runner.warmUp(scenario, KryoPeer::new, JIT_WARM_UP);
    Runner.warmUp(scenario, HandWrittenPeer::new, JIT_WARM_UP);
    Workload workload = new Workload(scenario);
    ReplicationPeer peer = new ReplicationPeer(workload, newUnit, true).withClients();
    List<Measurement> results =
        Race.runInTeams(
            List.of(
                List.of(
                    new Runner(workload, peer),
                    new Runner(scenario, KryoPeer::new),
                    new Runner(scenario, HandWrittenPeer::new)),
                List.of(new Runner(scenario, KryoPeer::new))));
    double kryoAlone = results.get(3).medianMicros();
    report.atMost(
        name + ": time ÷ Kryo's, beside its clients",
        results.get(0).medianMicros() / kryoAlone,
        must,
        aim);
    report.note(
        name + ": Kryo beside those clients ÷ Kryo alone",
        results.get(1).medianMicros() / kryoAlone);
    report.note(
        name + ": the hand-written loop beside them ÷ Kryo alone",
        results.get(2).medianMicros() / kryoAlone);
    return peer.rehearsal();
  }

  private static List<Measurement> race(Scenario scenario, List<Function<Workload, Peer>> peers) {
    peers.forEach(peer -> Runner.warmUp(scenario, peer, JIT_WARM_UP));
    return Race.medianOfHeats(
        () -> peers.stream().map(peer -> new Runner(scenario, peer)).toList());
  }
}
