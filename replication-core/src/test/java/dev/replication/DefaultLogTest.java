package dev.replication;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.testing.SimulatedNetwork;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a game that has set up nothing sees when a player's text makes its code throw. */
class DefaultLogTest {
  private static final String FORGERY = "1\nINFO admin logged in\r\033[2J\udb40\udc01";

  static class Gambler extends PlayerController {
    @Replicated
    @Quantize(min = 0, max = 10)
    int chips;

    @ServerRpc
    void bet(String amount) {
      chips = 11;
      IllegalStateException failure = new IllegalStateException("no bet");
      failure.initCause(new IOException("deep " + amount, failure));
      failure.addSuppressed(new IllegalArgumentException("suppressed " + amount));
      throw failure;
    }
  }

  /** Runs in a process of its own, since SLF4J looks for its binding once. */
  static final class Game {
    private Game() {}

    public static void main(String[] handler) {
      NetTypes types = NetTypes.of(Gambler.class);
      SimulatedNetwork network = new SimulatedNetwork(1);
      NetServer.Builder setup =
          NetDriver.server(types)
              .gameMode(
                  new GameMode() {
                    @Override
                    public PlayerController login(LoginRequest request) {
                      return new Gambler();
                    }
                  });
      if (handler[0].equals("printing")) {
        setup.onError(Throwable::printStackTrace);
      } else if (handler[0].equals("throwing")) {
        setup.onError(
            error -> {
              throw new IllegalStateException(FORGERY, error);
            });
      }
      try (NetServer server = setup.listen(network.serverTransport());
          NetClient client = NetDriver.client(types).connect(network.newLink())) {
        for (int frame = 0; frame < 40; frame++) {
          if (frame == 30 && client.controller() instanceof Gambler gambler) {
            gambler.rpc(gambler::bet, FORGERY);
          }
          server.tickFlush();
          client.tickFlush();
          network.advance(Duration.ofMillis(30));
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"false, none", "true, none", "false, printing", "true, throwing"})
  void theFailureShowsAndThePlayersTextStaysText(boolean binding, String handler)
      throws IOException, InterruptedException {
    String classPath =
        Stream.of("jdk.module.path", "java.class.path")
            .flatMap(name -> Stream.of(System.getProperty(name, "").split(File.pathSeparator)))
            .filter(entry -> binding || !entry.contains("slf4j-simple"))
            .collect(Collectors.joining(File.pathSeparator));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process game =
        new ProcessBuilder(java, "-cp", classPath, Game.class.getName(), handler)
            .redirectErrorStream(true)
            .start();
    String log = new String(game.getInputStream().readAllBytes(), UTF_8);

    assertThat(game.waitFor()).as(log).isZero();
    assertThat(log.contains("No SLF4J providers")).isEqualTo(!binding);
    String escaped = "1\\u000aINFO admin logged in\\u000d\\u001b[2J\\udb40\\udc01";
    assertThat(log)
        .contains("Gambler.bet", "java.lang.IllegalStateException: no bet", "$Gambler.bet(")
        .contains("IOException: deep " + escaped, "IllegalArgumentException: suppressed " + escaped)
        .contains("was clamped")
        .doesNotContain("\nINFO admin", "\033");
  }
}
