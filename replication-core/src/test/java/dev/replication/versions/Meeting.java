package dev.replication.versions;

import dev.replication.NetClient;
import dev.replication.NetDriver;
import dev.replication.NetObject;
import dev.replication.NetServer;
import dev.replication.NetTypes;
import dev.replication.PlayerController;
import dev.replication.Worlds;
import dev.replication.testing.SimulatedLink;
import dev.replication.testing.SimulatedNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** A server and a client of two builds, on a bad link. */
final class Meeting implements AutoCloseable {
  static final Duration FRAME = Duration.ofMillis(25);

  final List<Throwable> serverErrors = new ArrayList<>();
  final List<String> reports = new ArrayList<>();
  final SimulatedNetwork network = new SimulatedNetwork(Worlds.SEED);
  final SimulatedLink link = network.newLink();
  final NetServer server;
  final NetClient client;

  Meeting(NetTypes serverTypes, NetTypes clientTypes) {
    this(serverTypes, clientTypes, NetServer.Builder::acceptOtherVersions);
  }

  Meeting(NetTypes serverTypes, NetTypes clientTypes, UnaryOperator<NetServer.Builder> setup) {
    server =
        setup
            .apply(NetDriver.server(serverTypes).onError(serverErrors::add))
            .listen(network.serverTransport());
    link.setConditions(Worlds.LOSSY);
    client =
        NetDriver.client(clientTypes)
            .onError(error -> reports.add(error.getMessage()))
            .connect(link);
    while (!client.isConnected() && client.disconnectReason().isEmpty()) {
      tick();
    }
  }

  PlayerController player() {
    return server.actors(PlayerController.class).get(0);
  }

  <T extends NetObject> T replicaOf(NetObject original, Class<T> type) {
    return type.cast(client.find(original.netGuid()).orElse(null));
  }

  void tick() {
    network.advance(FRAME);
    server.tickFlush();
    client.tickFlush();
  }

  void settle() {
    for (int i = 0; i < 160; i++) {
      tick();
    }
  }

  @Override
  public void close() {
    client.close();
    server.close();
    if (!serverErrors.isEmpty()) {
      throw new AssertionError("The server's game failed.", serverErrors.get(0));
    }
  }
}
