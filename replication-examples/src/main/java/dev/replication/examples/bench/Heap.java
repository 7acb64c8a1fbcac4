package dev.replication.examples.bench;

import dev.replication.testing.SimulatedLink;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.List;

/** Measures the server's live heap. Each figure is a difference, which leaves out fixed costs. */
final class Heap {
  /** The game's own part of an idle actor: its header, four fields and one reference. */
  private static final int OWN_BYTES = 32;

  private static final int FEW_ACTORS = 1_000;
  private static final int MANY_ACTORS = 5_000;
  private static final int HERTZ = 30;

  private Heap() {}

  static double perIdleActor(int count) {
    try (Match match = start(Workload.CROWD)) {
      long before = liveBytes();
      match.game.addIdleActors(count);
      match.tick();
      return (double) (liveBytes() - before) / count - OWN_BYTES;
    }
  }

  /** Takes a workload in which every client holds every actor. */
  static double perHeldActor(Workload workload) {
    long added = ofConnections(workload, MANY_ACTORS) - ofConnections(workload, FEW_ACTORS);
    return (double) added / (MANY_ACTORS - FEW_ACTORS) / workload.clients();
  }

  private static long ofConnections(Workload like, int actors) {
    Workload workload = like.with(like.clients(), actors);
    return ofServer(workload, true) - ofServer(workload, false);
  }

  /** Returns what is freed with a server, which leaves out replicas and the network's buffers. */
  @SuppressWarnings({"ReachabilityFenceUsage", "UnusedVariable"}) // Dropping it is the measure.
  private static long ofServer(Workload workload, boolean withClients) {
    Match match = start(workload);
    if (withClients) {
      match.join(workload::roundTripMillis).checkConverged();
      match.clients.clear();
    }
    List<SimulatedLink> network = match.links;
    long before = liveBytes();
    Reference.reachabilityFence(match);
    match = null;
    long freed = before - liveBytes();
    Reference.reachabilityFence(network);
    return freed;
  }

  private static Match start(Workload workload) {
    Match match = new Match(workload.newScene(HERTZ, 1), 1, transport -> transport);
    match.tick();
    return match;
  }

  static long liveBytes() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
