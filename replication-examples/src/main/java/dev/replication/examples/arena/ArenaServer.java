package dev.replication.examples.arena;

import dev.replication.NetServer;
import dev.replication.Recording;
import dev.replication.Transport;
import dev.replication.netty.NetInspector;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A running server: the driver, and the rules that it is ticked with. */
final class ArenaServer implements AutoCloseable {
  final NetServer net;
  private final ArenaMode mode = new ArenaMode();
  private @Nullable Recording recording;
  private @Nullable NetInspector inspector;

  ArenaServer(NetServer.Builder builder, Transport... transports) {
    net = builder.gameMode(mode).map(ArenaMap.NAME).listen(transports);
    mode.start(net);
  }

  /** Runs one frame. Dispatching first lets the rules act on input in the frame that it came. */
  void tick() {
    net.tickDispatch();
    mode.update(net);
    net.tickFlush();
  }

  void record(Path file) throws IOException {
    recording = net.record(file);
  }

  /** Serves the inspector's page, and returns where. */
  String inspect(int port) {
    inspector = NetInspector.start(net, port);
    return inspector.uri().toString();
  }

  /** Tells the clients, and waits until any recording is on disk. */
  @Override
  public void close() {
    if (inspector != null) {
      inspector.close();
    }
    net.close();
    if (recording != null) {
      recording.close();
    }
  }
}
