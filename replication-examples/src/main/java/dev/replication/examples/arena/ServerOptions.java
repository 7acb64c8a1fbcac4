package dev.replication.examples.arena;

import dev.replication.NetDriver;
import dev.replication.NetServer;
import dev.replication.netty.UdpTransport;
import dev.replication.testing.LinkConditions;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of a command that runs a server. */
final class ServerOptions {
  @Option(names = "--port", paramLabel = "PORT", description = "UDP port, or 0 for a free one.")
  private int port = Arena.DEFAULT_PORT;

  @Option(names = "--bind", paramLabel = "ADDRESS", description = "Listens there, not everywhere.")
  private @Nullable String address;

  @Option(
      names = "--identity",
      paramLabel = "FILE",
      description = "Keeps the server's key, and so its fingerprint, from run to run.")
  private @Nullable Path identity;

  @Mixin private WatchOptions watch = new WatchOptions();

  /** Starts a server, and says how to join it. */
  ArenaServer start(LinkConditions conditions, ArenaCommand command) throws IOException {
    CommandException.checkRange("--port", port, 0, 65_535);
    NetServer.Builder builder = NetDriver.server(Arena.TYPES);
    if (identity != null) {
      builder.identity(identity);
    }
    UdpTransport socket =
        address == null
            ? UdpTransport.bind(port)
            : UdpTransport.bind(new InetSocketAddress(address, port));
    ArenaServer server;
    try {
      server = new ArenaServer(builder, conditions.applyTo(socket));
    } catch (IllegalStateException badIdentityFile) {
      socket.close();
      throw new CommandException(String.valueOf(badIdentityFile.getMessage()));
    }
    watch.applyTo(server, command);
    int bound = socket.localAddress().getPort();
    String fingerprint = server.net.fingerprint();
    command.print("Listening on UDP port %d. Fingerprint: %s", bound, fingerprint);
    command.print("To join: client HOST:%d --trust %s", bound, fingerprint);
    return server;
  }
}
