package dev.replication.netty;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Disconnect;
import dev.replication.netty.BrowserGame.Hero;
import dev.replication.support.Browser;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The served client in a real Chromium, beside a Java client on UDP. */
class BrowserPlayTest {
  private static Browser browser;

  @BeforeAll
  static void startBrowser() throws IOException {
    browser = new Browser("--host-resolver-rules=MAP game.test 127.0.0.1");
  }

  @AfterAll
  static void closeBrowser() {
    if (browser != null) {
      browser.close();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"websocket", "webtransport"})
  void pagePlaysBesideAUdpClient(String carrier) throws IOException {
    try (BrowserGame game = new BrowserGame(withPage())) {
      open(game.url());
      CompletableFuture<Void> answered = answerThePing(game);

      String used =
          run("play", game.url(), carrier.equals("websocket") ? "carrier: 'websocket'" : "");

      assertThat(used).isEqualTo(carrier);
      answered.join();
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void pageFallsBackWhenWebTransportIsBlocked() throws IOException {
    // Its offer leads to a socket that never answers.
    try (BrowserGame game = new BrowserGame(withPage().webTransportHost("127.0.0.2"));
        var unused =
            new DatagramSocket(
                new InetSocketAddress(
                    "127.0.0.2", game.browsers.webTransportAddress().orElseThrow().getPort()))) {
      open(game.url());

      assertThat(join(game)).isEqualTo("websocket");
      assertThat(run("refusal", game.url(), "carrier: 'webtransport'"))
          .contains("UNREACHABLE", "UDP port must be open");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"websocket", "webtransport"})
  void hiddenPageKeepsUpAndAClosedClientLogsOut(String carrier) throws IOException {
    try (BrowserGame game = new BrowserGame(withPage())) {
      open(game.url());
      join(game, "carrier: '" + carrier + "'");

      browser.hideDuring(
          () -> {
            game.ask(() -> game.server.actors(Hero.class).get(1).name = "unseen");
            browser.awaitValue("client.controller.pawn?.name", "unseen");
          });
      browser.evaluate("client.close()");

      game.await(() -> !game.logouts.isEmpty());
      assertThat(game.logouts)
          .map(Disconnect::cause)
          .containsExactly(Disconnect.Cause.CLOSED_BY_PEER);
    }
  }

  @Test
  void leavingThePageLogsOut() throws IOException {
    try (BrowserGame game = new BrowserGame(withPage())) {
      open(game.url());
      join(game, "carrier: 'websocket'");

      browser.open(URI.create("about:blank"));

      game.await(() -> !game.logouts.isEmpty());
      assertThat(game.logouts.get(0).message()).isEqualTo("The page was closed.");
    }
  }

  @Test
  void eachRefusalNamesItsCauseAndFix() throws IOException {
    try (BrowserGame game = new BrowserGame(withPage());
        BrowserGame strict = new BrowserGame(withPage().origins("https://play.example.com"))) {
      open(game.url());
      assertThat(run("refusal", game.url(), "token: 'stolen'"))
          .isEqualTo("LOGIN_REFUSED: That token is not yours.");
      assertThat(run("refusal", game.url(), "trustServer: '" + strict.server.fingerprint() + "'"))
          .contains("UNTRUSTED_SERVER", game.server.fingerprint(), "identity file");
      assertThat(run("refusal", game.url(), "trustServer: '" + game.server.fingerprint() + "'"))
          .isEqualTo("joined");
      assertThat(run("refusal", "http://game.test", "")).contains("Pass trustServer");
      assertThat(run("refusal", strict.url(), "")).contains("origins(\"" + game.url() + "\")");

      open(strict.url());
      assertThat(run("refusal", strict.url(), "")).contains("origins(\"" + strict.url() + "\")");

      open(game.url().replace("127.0.0.1", "game.test"));
      assertThat(run("refusal", game.url(), "")).contains("plain HTTP", "https");
    }
  }

  static CompletableFuture<Void> answerThePing(BrowserGame game) {
    return CompletableFuture.runAsync(
        () -> {
          game.await(
              () ->
                  game.udp.actors(Hero.class).stream()
                      .anyMatch(hero -> hero.heard.contains("ping")));
          game.ask(() -> game.udp.controller().pawn().rpc("say", "pong"));
        },
        task -> new Thread(task).start());
  }

  static BrowserTransport.Builder withPage() throws IOException {
    return BrowserTransport.builder()
        .serve("/", "text/html", new byte[0])
        .serve(
            "/scenarios.js",
            "text/javascript",
            Files.readAllBytes(Path.of("src/test/js/scenarios.js")));
  }

  private static void open(String origin) {
    browser.open(URI.create(origin + "/"));
    browser.awaitValue("location.origin + ' ' + document.readyState", origin + " complete");
  }

  private static String join(BrowserGame game, String... settings) {
    return browser.evaluate(
        "import('/replication/client.js').then(async ({connect}) => (window.client = await connect('%s', {%s})).carrier)"
            .formatted(game.url(), String.join(",", settings)));
  }

  private static String run(String scenario, String url, String settings) {
    return run(browser, scenario, url, settings);
  }

  static String run(Browser browser, String scenario, String url, String settings) {
    return browser.evaluate(
        "Promise.all([import('/replication/client.js'), import('/scenarios.js')]).then(([{connect}, all]) => all.%s(connect, '%s', {%s}))"
            .formatted(scenario, url, settings));
  }
}
