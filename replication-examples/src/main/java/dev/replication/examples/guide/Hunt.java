package dev.replication.examples.guide;

import dev.replication.NetClient;
import dev.replication.NetDriver;
import dev.replication.NetServer;
import dev.replication.NetTypes;
import dev.replication.Transport;
import java.util.Map;
import java.util.function.Consumer;

/** Starts the two ends of the game, and ticks them. */
final class Hunt {
  // snippet: types
  static final NetTypes TYPES = NetTypes.of(Chest.class, Hunter.class, Backpack.class);

  // end snippet

  private Hunt() {}

  // snippet: ends
  static NetServer serve(Transport transport) {
    NetServer server =
        NetDriver.server(TYPES).gameMode(new HuntMode()).map("beach").listen(transport);
    server.loadLevel("beach", Islands.objectsOf("beach"));
    return server;
  }

  static NetClient join(String name, Transport transport) {
    return NetDriver.client(TYPES)
        .option("name", name)
        .listener(new Islands.Loader())
        .connect(transport);
  }

  // end snippet

  // snippet: host
  static void host(Transport socket, Consumer<NetClient> frame) throws InterruptedException {
    try (NetServer server = serve(socket);
        NetClient client = join("Host", server.localTransport())) {
      while (client.disconnectReason().isEmpty()) {
        server.tickFlush();
        client.tickDispatch();
        frame.accept(client); // Read input, call RPCs, draw client.actors(Hunter.class).
        client.tickFlush();
        Thread.sleep(16);
      }
    }
  }

  // end snippet

  static void shareScreen(NetClient client) {
    // snippet: split-screen
    client.addLocalPlayer(Map.of("name", "Guest"), new byte[0]);
    // end snippet
  }
}
