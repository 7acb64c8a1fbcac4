package game;

import dev.replication.GameMode;
import dev.replication.NetClient;
import dev.replication.NetDriver;
import dev.replication.NetServer;
import dev.replication.NetTypes;
import dev.replication.PlayerController;
import dev.replication.netty.NetInspector;
import dev.replication.netty.UdpTransport;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.util.function.BooleanSupplier;

/** Joins over UDP, calls an RPC, sees its effect, and opens the inspector's page. */
public final class Game {
  private Game() {}

  public static void main(String[] args) throws Exception {
    NetTypes types = NetTypes.of(Soldier.class);
    GameMode mode =
        new GameMode() {
          @Override
          public void postLogin(PlayerController player) {
            player.possess(player.netDriver().spawn(new Soldier()));
          }
        };
    UdpTransport socket = UdpTransport.bind(new InetSocketAddress("127.0.0.1", 0));
    int port = socket.localAddress().getPort();
    try (NetServer server = NetDriver.server(types).gameMode(mode).listen(socket);
        NetInspector inspector = NetInspector.start(server, 0);
        NetClient client = NetDriver.client(types).connect(UdpTransport.connect("127.0.0.1", port));
        InputStream page = inspector.uri().toURL().openStream()) {
      if (page.readAllBytes().length == 0) {
        throw new IllegalStateException("The inspector's page is empty.");
      }
      tickUntil(() -> !client.actors(Soldier.class).isEmpty(), server, client);
      Soldier soldier = client.actors(Soldier.class).get(0);
      soldier.stumble();
      tickUntil(() -> soldier.report != null, server, client);
      System.out.println(soldier.report);
    }
  }

  private static void tickUntil(BooleanSupplier done, NetServer server, NetClient client)
      throws InterruptedException {
    for (int frame = 0; !done.getAsBoolean(); frame++) {
      if (frame == 3_000) {
        throw new IllegalStateException("Nothing came: " + client.disconnectReason());
      }
      server.tickFlush();
      client.tickFlush();
      Thread.sleep(10);
    }
  }
}
