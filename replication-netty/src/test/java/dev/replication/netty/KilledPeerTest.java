package dev.replication.netty;

import static dev.replication.netty.PeerProcess.TYPES;
import static dev.replication.netty.PeerProcess.tickUntil;
import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Actor;
import dev.replication.Disconnect;
import dev.replication.GameMode;
import dev.replication.NetClient;
import dev.replication.NetDriver;
import dev.replication.NetServer;
import dev.replication.PlayerController;
import io.netty.util.ResourceLeakDetector;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A process that dies says no goodbye, and its port starts refusing datagrams. */
class KilledPeerTest {
  private static final Duration TIMEOUT = Duration.ofSeconds(3);

  private final ResourceLeakDetector.Level usualLevel = ResourceLeakDetector.getLevel();

  @TempDir Path directory;

  @BeforeEach
  void watchEveryBuffer() {
    ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.PARANOID);
  }

  @AfterEach
  void restoreTheLevel() {
    ResourceLeakDetector.setLevel(usualLevel);
  }

  @Test
  void killedClientTimesOutAndTheServerTakesAnother() throws IOException {
    List<Disconnect> logouts = new ArrayList<>();
    GameMode gameMode =
        new GameMode() {
          @Override
          public void logout(PlayerController player, Disconnect why) {
            logouts.add(why);
          }
        };
    UdpTransport transport = PeerProcess.bindLoopback();
    int port = transport.localAddress().getPort();
    try (NetServer server =
            NetDriver.server(TYPES).gameMode(gameMode).timeout(TIMEOUT).listen(transport);
        PeerProcess client =
            new PeerProcess(directory.resolve("out"), PeerProcess.class, String.valueOf(port))) {
      tickUntil(() -> !server.connections().isEmpty(), server);

      client.kill();
      tickUntil(() -> !logouts.isEmpty(), server);

      assertThat(logouts).extracting(Disconnect::cause).containsExactly(Disconnect.Cause.TIMED_OUT);
      assertThat(server.actors(Actor.class)).isEmpty();
      try (NetClient next = NetDriver.client(TYPES).connect(PeerProcess.connectLoopback(port))) {
        tickUntil(next::isConnected, server, next);
      }
    }
  }

  @Test
  void killedServerIsNoticedAndItsReplicasEnd() throws IOException {
    try (PeerProcess server = new PeerProcess(directory.resolve("out"), PeerProcess.class)) {
      tickUntil(() -> server.output().matches("(?s).*port \\d+;.*"));
      int port = Integer.parseInt(server.output().replaceAll("(?s).*port (\\d+);.*", "$1"));
      try (NetClient client =
          NetDriver.client(TYPES).timeout(TIMEOUT).connect(PeerProcess.connectLoopback(port))) {
        tickUntil(() -> !client.actors(PeerProcess.Crate.class).isEmpty(), client);

        server.kill();
        tickUntil(() -> client.disconnectReason().isPresent(), client);

        assertThat(client.disconnectReason().orElseThrow().cause())
            .isEqualTo(Disconnect.Cause.TIMED_OUT);
        assertThat(client.actors(Actor.class)).isEmpty();
      }
    }
  }
}
