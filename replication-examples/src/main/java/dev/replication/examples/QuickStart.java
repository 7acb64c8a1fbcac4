package dev.replication.examples;

import dev.replication.GameMode;
import dev.replication.NetDriver;
import dev.replication.NetTypes;
import dev.replication.Pawn;
import dev.replication.PlayerController;
import dev.replication.RepNotify;
import dev.replication.ServerRpc;
import dev.replication.netty.UdpTransport;
import java.net.InetSocketAddress;

/** A whole server and client. The client calls the server, and hears of the field that changed. */
// snippet: quick-start
public class QuickStart implements GameMode {
  static class Hero extends Pawn {
    @RepNotify int health = 100; // The server writes it, and clients follow.

    @Override
    protected void beginPlay() {
      if (isLocallyOwned()) rpc(this::drinkPotion);
    }

    @ServerRpc // Only the client that owns this hero may call it.
    void drinkPotion() {
      health += 25;
    }

    void onRepHealth(int old) {
      System.out.println("health: " + old + " -> " + health);
      netDriver().close(); // This short game is over.
    }
  }

  @Override
  public void postLogin(PlayerController player) {
    player.possess(player.netDriver().spawn(new Hero()));
  }

  public static void main(String[] args) throws InterruptedException {
    var types = NetTypes.of(Hero.class);
    var socket = UdpTransport.bind(new InetSocketAddress("127.0.0.1", 0));
    var link = UdpTransport.connect("127.0.0.1", socket.localAddress().getPort());
    try (var server = NetDriver.server(types).gameMode(new QuickStart()).listen(socket);
        var client = NetDriver.client(types).connect(link)) {
      while (client.disconnectReason().isEmpty()) {
        server.tickFlush();
        client.tickFlush();
        Thread.sleep(16);
      }
    }
  }
}
// end snippet
