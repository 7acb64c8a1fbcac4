package dev.replication.examples.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.replication.Vec3;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

/** Figures compare between releases only while the workloads and the baseline stay as they are. */
class WorkloadTest {
  private static final Workload SMALL = Workload.ACTION.scaledTo(3);

  @Test
  void slidersEndWhereTheyAlwaysHave() {
    assertThat(checksumAfter900Ticks(Workload.LINES)).isEqualTo(0x8e7df024);
    assertThat(checksumAfter900Ticks(Workload.CROWD)).isEqualTo(0x4a45f65c);
    assertThat(checksumAfter900Ticks(Workload.ROYALE)).isEqualTo(0x3b086010);
  }

  @Test
  void kryoSendsItsKnownBytesInAction() {
    Characters scene = new Characters(Workload.ACTION, 30, 1);
    KryoServer kryo = new KryoServer(scene);
    long bytes = 0;
    for (int tick = -600; tick < 600; tick++) {
      scene.tick();
      long sent = kryo.tick();
      bytes += tick < 0 ? 0 : sent;
    }

    assertThat(scene.movers).hasSize(2_080);
    assertThat(bytes / 600.0 / 100).isCloseTo(735, within(1.0));
  }

  @Test
  void roundTripsAmongCharactersRunFrom20To240() {
    assertThat(IntStream.range(0, 100).map(Workload.ACTION::roundTripMillis))
        .contains(20, 240)
        .doesNotHaveDuplicates()
        .allMatch(millis -> millis >= 20 && millis <= 240);
  }

  @Test
  void tenTimesTheClientsGetTenTimesTheActorsAreaAndHits() {
    assertThat(Workload.ACTION.scaledTo(1_000))
        .isEqualTo(new Workload("action", true, 1_000, 100_000, 632_456, 5, 1_000));
  }

  @Test
  void theSameSeedGivesTheSameBytes() {
    double bytes = Run.of(Match.of(SMALL, 30, 1), 30).bytes();

    assertThat(Run.of(Match.of(SMALL, 30, 1), 30).bytes()).isEqualTo(bytes);
    assertThat(Run.of(Match.of(SMALL, 30, 2), 30).bytes()).isNotEqualTo(bytes);
  }

  @Test
  void aClientThatDiffersFailsTheRun() {
    try (Match match = Match.of(SMALL, 30, 1)) {
      match.checkConverged();

      match.clients.get(2).controller().pawn().setVelocity(new Vec3(1, 0, 0));

      assertThatThrownBy(match::checkConverged).hasMessageContaining("client 2 lacks actor 2");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "moba, brawl",
    "heap --chart=chart.svg, Name one of those parts",
    "action --chart=no/such/folder.svg, a folder that exists"
  })
  void aMistakeIsRefusedBeforeAnythingIsMeasured(String arguments, String advice) {
    StringWriter printed = new StringWriter();
    CommandLine command =
        new CommandLine(new BenchCommand()).setErr(new PrintWriter(printed, true));

    assertThat(command.execute(arguments.split(" "))).isEqualTo(2);
    assertThat(printed.toString()).contains(advice);
  }

  /** FNV-1a, word by word, over every actor and then the generator. */
  private static int checksumAfter900Ticks(Workload workload) {
    Scene scene = workload.newScene(30, 1);
    for (int tick = 0; tick < 900; tick++) {
      scene.tick();
    }
    int[] z = new int[workload.actors()];
    int[][] columns = {
      scene.wholeX,
      scene.wholeY,
      z,
      scene.heading,
      scene.health,
      scene.team,
      scene.stepX,
      scene.stepY
    };
    int hash = 0x811c9dc5;
    for (int id = 0; id < workload.actors(); id++) {
      for (int[] column : columns) {
        hash = (hash ^ column[id]) * 0x01000193;
      }
    }
    return (hash ^ scene.xorshift) * 0x01000193;
  }
}
