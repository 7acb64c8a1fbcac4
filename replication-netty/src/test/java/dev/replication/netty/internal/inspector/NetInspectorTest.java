package dev.replication.netty.internal.inspector;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.NetServer;
import dev.replication.netty.NetInspector;
import dev.replication.netty.internal.inspector.InspectedGame.Hero;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class NetInspectorTest {
  private final InspectedGame game = new InspectedGame();
  private final NetServer server = game.world.server();
  private final int port = game.inspector.uri().getPort();

  @AfterEach
  void close() {
    game.close();
  }

  @Test
  void listensOnLoopbackByDefault() throws IOException {
    assertThat(InetAddress.getByName(game.inspector.uri().getHost()).isLoopbackAddress()).isTrue();
    assertThat(get("/")).contains("200 OK", "default-src 'none'", "Replication inspector");
  }

  @ParameterizedTest
  @CsvSource({
    "localhost, 200",
    "LOCALHOST:9000, 200",
    "127.0.0.1:1, 200",
    "[::1]:7778, 200",
    "game.example, 403",
    "localhost.game.example, 403",
    "127.0.0.1.game.example:80, 403",
    "localhost:80@game.example, 403",
    "192.0.2.1, 403",
    "'', 403"
  })
  void onlyOwnNamesPassAsTheHostHeader(String host, int status) {
    assertThat(send("GET / HTTP/1.1\r\nHost: " + host)).startsWith("HTTP/1.1 " + status);
  }

  @Test
  void badRequestsAreRefusedWithoutAskingTheGame() {
    assertThat(send("GET / HTTP/1.0")).startsWith("HTTP/1.1 403");
    assertThat(send("POST /snapshot HTTP/1.1\r\nHost: localhost")).startsWith("HTTP/1.1 405");
    assertThat(send("GET /snapshot HTTP/1.1\r\nHost: localhost\r\nSec-Fetch-Site: cross-site"))
        .startsWith("HTTP/1.1 403");
    assertThat(send("nonsense")).startsWith("HTTP/1.1 400");
    assertThat(get("/snapshot?actor=first")).startsWith("HTTP/1.1 400");
    assertThat(get("/%zz")).startsWith("HTTP/1.1 400");
    assertThat(get("/NetInspector.class")).startsWith("HTTP/1.1 404");
  }

  @Test
  void aServerThatDoesNotTickIsReportedAndLaterRecovers() throws InterruptedException {
    assertThat(get("/snapshot")).startsWith("HTTP/1.1 503").contains("not ticking");

    assertThat(game.playDuring(() -> get("/snapshot"))).startsWith("HTTP/1.1 200");
  }

  @Test
  void explainsAnActorToAChosenClient() throws InterruptedException {
    Hero alice = game.join("Alice", 0, 0);
    Hero bob = game.join("Bob \"the\" \\", 90_000, 0);
    game.world.run(Duration.ofSeconds(2));
    String query = "?client=" + alice.controller().netGuid() + "&actor=" + bob.netGuid();

    assertThat(game.playDuring(() -> get("/snapshot" + query)))
        .contains("\"name\":\"Bob \\u0022the\\u0022 \\u005c\"")
        .contains(Json.of(server.explain(bob, server.connections().get(0)).toString()));
  }

  @Test
  void costsAreCountedOnlyWhileSomeoneLooks() throws InterruptedException {
    Hero alice = game.join("Alice", 0, 0);
    game.world.settle();
    assertThat(server.stats().bytesByField()).isEmpty();

    game.playDuring(() -> get("/snapshot"));
    assertThat(isCounted(alice)).isTrue();

    while (isCounted(alice)) {
      Thread.sleep(50);
    }
    assertThat(server.measuresCosts()).isFalse();
  }

  @Test
  void closingFreesThePortAndStopsTheCounting() throws InterruptedException {
    Hero alice = game.join("Alice", 0, 0);
    game.playDuring(() -> get("/snapshot"));
    assertThatThrownBy(() -> NetInspector.start(server, port))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("Choose another port");

    game.inspector.close();

    assertThat(isCounted(alice)).isFalse();
    try (NetInspector second = NetInspector.start(server, port)) {
      assertThat(second.uri()).isEqualTo(game.inspector.uri());
    }
  }

  private boolean isCounted(Hero hero) {
    Map<String, Long> before = server.stats().bytesByField();
    hero.name += "!";
    game.world.settle();
    return !server.stats().bytesByField().equals(before);
  }

  private String get(String target) {
    return send("GET " + target + " HTTP/1.1\r\nHost: localhost:" + port);
  }

  private String send(String head) {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.setSoTimeout(30_000);
      socket.getOutputStream().write((head + "\r\n\r\n").getBytes(ISO_8859_1));
      return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
