package dev.replication.examples.soak;

import dev.replication.support.Programs;
import java.io.IOException;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The soak's games and checks, with the JavaScript client in every other seat. */
class ScriptModelTest {
  private static ScriptTerminal.Node node;

  @BeforeAll
  static void startNode() throws IOException {
    Programs.need("node");
    node = new ScriptTerminal.Node();
  }

  @AfterAll
  static void stopNode() {
    if (node != null) {
      node.close();
    }
  }

  static LongStream seeds() {
    // In 102 a predicted actor ends with a quantized field that is newer than its outcome.
    return LongStream.concat(
        LongStream.rangeClosed(1, Long.getLong("script.seeds", 12)), LongStream.of(102));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void scriptSeesOnlyWhatTheServerHadAndThenConverges(long seed) {
    Soak.play(
        seed,
        (game, seat, options, calls) ->
            seat % 2 == 0
                ? new JavaTerminal(game, seat, options, calls)
                : node.join(game, seat, options, calls));
  }
}
