package dev.replication.examples.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkloadTest {
  @ParameterizedTest
  @CsvSource({"arena, 2080, 8e7df024", "crowd, 280, 4a45f65c", "royale, 1098, 3b086010"})
  void standardScenarioEndsOnItsChecksum(String name, int movers, String checksum) {
    Workload workload = new Workload(Scenario.named(name));
    for (int tick = 0; tick < Workload.WARMUP_TICKS + Workload.MEASURED_TICKS; tick++) {
      workload.tick();
    }
    assertThat(workload.movers).hasSize(movers);
    assertThat(workload.checksum()).isEqualTo(checksum);
  }

  @Test
  void unevenStepsStayWithinFivePercentOfTheVelocity() {
    Workload workload = new Workload(Scenario.UNEVEN);
    Set<Double> scales = new HashSet<>();
    for (int tick = 0; tick < 100; tick++) {
      double before = workload.exactX[0];
      workload.tick();
      if (workload.vx[0] != 0) {
        scales.add((workload.exactX[0] - before) / workload.vx[0]);
      }
    }
    assertThat(scales).hasSizeGreaterThan(50).allMatch(scale -> scale >= 0.95 && scale <= 1.05);
  }

  @Test
  void tenTimesTheActorsGetTenTimesTheAreaAndTheHits() {
    assertThat(Scenario.ARENA.atSameDensity(1_000, 100_000))
        .isEqualTo(new Scenario("arena", 1_000, 100_000, 632_456, 5, 1_000, Scenario.Motion.EVEN));
  }

  @Test
  void baselinesSendTheirKnownBytesInTheArena() {
    assertThat(new Runner(Scenario.ARENA, KryoPeer::new).finish().bytesPerClientTick())
        .isCloseTo(398, within(1.0));
    assertThat(new Runner(Scenario.ARENA, HandWrittenPeer::new).finish().bytesPerClientTick())
        .isCloseTo(136, within(1.0));
  }

  @Test
  void baselinesKeepTheirClientsInStepAtOtherSizes() {
    Scenario dense = Scenario.UNEVEN.withSize(3, 6_000, 35_000);
    assertThat(new Runner(dense, KryoPeer::new).finish().checksum())
        .isEqualTo(new Runner(dense, HandWrittenPeer::new).finish().checksum());
  }

  @Test
  void unknownScenarioListsTheKnownOnes() {
    assertThatThrownBy(() -> Scenario.named("moba")).hasMessageContainingAll("moba", "arena");
  }
}
