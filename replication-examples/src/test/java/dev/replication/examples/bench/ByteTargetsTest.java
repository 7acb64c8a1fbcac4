package dev.replication.examples.bench;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Byte counts repeat exactly (the network's seed is 1), so a short run can guard them. */
class ByteTargetsTest {
  private static final int VIEWERS = 20;
  private static final int WARM_UP_TICKS = 60;
  private static final int TICKS = 200;

  @ParameterizedTest
  @FieldSource("dev.replication.examples.bench.WorkloadRows#TARGETS")
  void aShortRunStaysWithinItsBytesAndConverges(WorkloadRows.Target target) {
    Scenario full = target.scenario();
    Workload workload =
        new Workload(
            full.withSize(
                full.equals(Scenario.CROWD) ? full.viewers() : VIEWERS,
                full.actors(),
                full.world()));
    ReplicationPeer peer = ReplicationPeer.pushed(workload);

    long bytes = 0;
    for (int tick = -WARM_UP_TICKS; tick < TICKS; tick++) {
      workload.tick();
      peer.setFields();
      long sent = peer.encode();
      bytes += tick < 0 ? 0 : sent;
      peer.deliver();
    }

    peer.verifyAtRest();
    assertThat((double) bytes / TICKS / workload.scenario.viewers())
        .isBetween(20.0, target.mustBytes());
  }
}
