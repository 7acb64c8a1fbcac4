package dev.replication.examples.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class SoakTest {
  private final StringWriter printed = new StringWriter();

  @Test
  void theSameSeedGivesTheSameBytes() {
    for (long seed = 1; seed <= 5; seed++) {
      long first = Soak.play(seed);

      assertThat(Soak.play(seed)).as("seed %d again", seed).isEqualTo(first);
      assertThat(Soak.play(-seed)).as("seed %d", -seed).isNotEqualTo(first);
    }
  }

  @Test
  void theCommandPlaysTheSeedsItIsGiven() {
    assertThat(run("--seed", "16", "--seeds", "3")).isZero();
    assertThat(printed.toString()).startsWith("3 of 3 seeds from 16 passed.");
  }

  @Test
  void aRunOfNoSeedsIsRefused() {
    assertThat(run("--seeds", "0")).isEqualTo(2);
    assertThat(printed.toString()).contains("must be at least 1");
  }

  @Test
  void aLongGameGoesOnAfterItHasHealed() {
    List<Duration> spells = new ArrayList<>();

    Soak.playLong(1, Duration.ofMinutes(6), spells::add);

    assertThat(spells).hasSize(2);
  }

  @Test
  void aSteadyLeakIsToldFromWarmingUp() {
    HeapTrend leaking = new HeapTrend();
    HeapTrend warming = new HeapTrend();
    for (long sample = 0; sample < 100; sample++) {
      leaking.add(sample * 30_000);
      warming.add(Math.min(sample, 20) * 1_000_000);
    }

    assertThat(leaking.isFlat()).isFalse();
    assertThat(warming.isFlat()).isTrue();
  }

  private int run(String... arguments) {
    PrintWriter out = new PrintWriter(printed, true);
    return new CommandLine(new SoakCommand()).setOut(out).setErr(out).execute(arguments);
  }
}
