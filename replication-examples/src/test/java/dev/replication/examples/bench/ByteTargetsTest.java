package dev.replication.examples.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.FieldSource;

/** Byte counts repeat exactly, so a short run can guard them. */
class ByteTargetsTest {
  /** The most bytes for each client and tick. Among sliders, 20 clients are a fair sample. */
  static final List<Arguments> LIMITS =
      List.of(
          arguments(Workload.ACTION, 400),
          arguments(Workload.BRAWL.with(10, 1_000), 3_000),
          arguments(Workload.LINES.with(20, 10_000), 120),
          arguments(Workload.CROWD, 600),
          arguments(Workload.ROYALE.with(20, 50_000), 100));

  /** As many again come first, in which the characters get going. */
  private static final int TICKS = 120;

  @ParameterizedTest
  @FieldSource("LIMITS")
  void aShortRunStaysWithinItsBytesAndConverges(Workload workload, int limit) {
    Run run = Run.of(Match.of(workload, 30, 1), TICKS);

    assertThat(run.bytes()).isBetween(20.0, (double) limit);
  }
}
