package dev.replication.examples.bench;

import dev.replication.NetStats;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** How time and heap grow with actors and clients. */
@SuppressWarnings("ReachabilityFenceUsage") // Nothing is cleaned up; a failure ends the run.
final class ScaleRows {
  private static final int BYSTANDERS = 100_000;

  /** A unit's header, its four fields and its one reference to the library's state. */
  private static final int UNIT_OWN_BYTES = 32;

  private final Report report;

  ScaleRows(Report report) {
    this.report = report;
  }

  void measureBystanders(Rehearsal arena) {
    Function<Workload, Peer> crowded =
        workload -> arena.serverAlone(workload, game -> game.addBystanders(BYSTANDERS));
    List<Measurement> results =
        Race.medianOfHeats(
            () ->
                List.of(
                    new Runner(Scenario.ARENA, crowded),
                    new Runner(Scenario.ARENA, arena::serverAlone)));
    report.atMost(
        "100,000 more idle actors: added time, alone, %", 100 * (Race.ratio(results) - 1), 10, 0);
  }

  void measureThousandClients(Rehearsal arena) {
    Scenario scenario = Scenario.ARENA.atSameDensity(1_000, 100_000);
    Rehearsal rehearsal = raceBesideClients(scenario);
    List<BenchServer> games = new ArrayList<>();
    Runner large = new Runner(scenario, workload -> rehearsal.serverAlone(workload, games::add));
    report.atMost(
        "1,000 clients and 100,000 actors: time ÷ arena's, alone",
        Race.ratio(Race.run(List.of(large, new Runner(Scenario.ARENA, arena::serverAlone)))),
        15,
        10);
    NetStats stats = games.get(0).server.stats();
    report.note(
        "1,000 clients: the send stage's share of the library's frame, %",
        100.0 * stats.frameTime(NetStats.Stage.SEND).toNanos() / stats.frameTime().toNanos());
  }

  void measureHeap() {
    ReplicationPeer peer =
        new ReplicationPeer(new Workload(Scenario.CROWD), Unit.Pushed::new, false);
    long empty = usedHeap();
    peer.game.addBystanders(BYSTANDERS);
    peer.encode();
    report.atMost(
        "heap per idle actor, bytes",
        (double) (usedHeap() - empty) / BYSTANDERS - UNIT_OWN_BYTES,
        600,
        300);
    Reference.reachabilityFence(peer);

    // The difference of two worlds leaves out what a connection costs by itself.
    int more = 4_000;
    long added = heapOfClients(1_000 + more) - heapOfClients(1_000);
    report.atMost(
        "heap per actor that a connection holds, bytes",
        (double) added / more / Scenario.CROWD.viewers(),
        128,
        48);
  }

  void measureJoinStorm() {
    Workload workload = new Workload(Scenario.ARENA);
    ReplicationPeer peer = new ReplicationPeer(workload, Unit.Pushed::new, false);
    peer.encode();
    peer.startClients();
    long longestNanos = 0;
    int ticks = 0;
    for (; !peer.allConnected(); ticks++) {
      workload.tick();
      long start = System.nanoTime();
      peer.setFields();
      peer.encode();
      longestNanos = Math.max(longestNanos, System.nanoTime() - start);
      peer.deliver();
    }
    peer.verifyAtRest();
    report.note(
        "100 clients join at once: until all play, ms",
        ticks * ReplicationPeer.FRAME.toNanos() / 1e6);
    report.note("100 clients join at once: longest tick, ms", longestNanos / 1e6);
  }

  private Rehearsal raceBesideClients(Scenario scenario) {
    Workload workload = new Workload(scenario);
    ReplicationPeer peer = new ReplicationPeer(workload, Unit.Pushed::new, true).withClients();
    List<Measurement> results =
        Race.run(
            List.of(
                new Runner(workload, peer), new Runner(Scenario.ARENA, ReplicationPeer::pushed)));
    report.atMost(
        "1,000 clients and 100,000 actors: time ÷ arena's, beside their clients",
        Race.ratio(results),
        15,
        10);
    return peer.rehearsal();
  }

  private static long heapOfClients(int actors) {
    Scenario scenario =
        Scenario.CROWD.withSize(Scenario.CROWD.viewers(), actors, Scenario.CROWD.world());
    ReplicationPeer peer = new ReplicationPeer(new Workload(scenario), Unit.Pushed::new, false);
    peer.encode();
    long before = usedHeap();
    peer.withClients().forgetClients();
    long added = usedHeap() - before;
    Reference.reachabilityFence(peer);
    return added;
  }

  private static long usedHeap() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
