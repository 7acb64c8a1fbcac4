package dev.replication.netty;

import static dev.replication.netty.PeerProcess.TYPES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.NetClient;
import dev.replication.NetDriver;
import dev.replication.NetServer;
import java.io.File;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A host such as a plugin server may supply SLF4J 1.7 in the place of the library's version. */
class OldSlf4jTest {
  static final class Game {
    private Game() {}

    public static void main(String[] arguments) {
      // No kernel grants buffers of this size, so the shortfall is logged.
      UdpTransport socket =
          UdpTransport.builder()
              .socketBufferBytes(Integer.MAX_VALUE)
              .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      UdpTransport link = PeerProcess.connectLoopback(socket.localAddress().getPort());
      try (NetServer server = NetDriver.server(TYPES).listen(socket);
          NetClient client = NetDriver.client(TYPES).connect(link)) {
        server.execute(
            () -> {
              throw new IllegalStateException("the game's mistake");
            });
        PeerProcess.tickUntil(client::isConnected, server, client);
      }
    }
  }

  @Test
  void gameRunsAndItsErrorsAreSeen(@TempDir Path directory) throws Exception {
    String classPath =
        Stream.concat(
                Stream.of("target/dependency/slf4j-1.7.jar"),
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                    .filter(entry -> !entry.contains("slf4j")))
            .collect(Collectors.joining(File.pathSeparator));

    try (PeerProcess game = new PeerProcess(directory.resolve("out"), classPath, Game.class)) {
      assertThat(game.awaitExit()).as(game.output()).isZero();
      assertThat(game.output()).contains("StaticLoggerBinder", "the game's mistake");
    }
  }
}
