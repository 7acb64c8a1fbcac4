package dev.replication.examples.arena;

import dev.replication.NetServer;
import dev.replication.Transport;

/** A running server: the driver and the rules that it is ticked with. */
final class ArenaServer implements AutoCloseable {
  private final ArenaMode mode = new ArenaMode();
  final NetServer net;

  ArenaServer(NetServer.Builder builder, Transport transport) {
    net = builder.gameMode(mode).map(ArenaMap.NAME).listen(transport);
    mode.start(net);
  }

  void tick() {
    net.tickDispatch();
    mode.update(net);
    net.tickFlush();
  }

  @Override
  public void close() {
    net.close();
  }
}
