package dev.replication.examples.arena;

import dev.replication.NetClient;
import dev.replication.NetDriver;
import dev.replication.Transport;
import dev.replication.netty.UdpTransport;
import dev.replication.testing.LinkConditions;
import java.net.InetSocketAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments of a command that joins a server. */
final class JoinOptions {
  private static final Pattern ADDRESS =
      Pattern.compile("(?:\\[(?<v6>.+)]|(?<host>[^:\\[\\]]+))(?::(?<port>\\d{1,9}))?");

  @Parameters(
      arity = "0..1",
      paramLabel = "HOST[:PORT]",
      description = "The server. An IPv6 address goes in brackets.")
  String address = "localhost:" + Arena.DEFAULT_PORT;

  @Option(
      names = "--trust",
      paramLabel = "FINGERPRINT",
      description = "What the server printed. Needed unless it is on this machine.")
  private @Nullable String fingerprint;

  NetClient.Builder builder() {
    NetClient.Builder builder = NetDriver.client(Arena.TYPES);
    return fingerprint == null ? builder : builder.trustServer(fingerprint);
  }

  Transport connect(LinkConditions conditions) {
    Matcher parts = ADDRESS.matcher(address);
    if (!parts.matches()) {
      throw new CommandException(
          "'" + address + "' is not HOST or HOST:PORT. An IPv6 address goes in brackets.");
    }
    String host = parts.group("v6") != null ? parts.group("v6") : parts.group("host");
    String port = parts.group("port");
    UdpTransport socket =
        UdpTransport.connect(host, port == null ? Arena.DEFAULT_PORT : Integer.parseInt(port));
    InetSocketAddress server = (InetSocketAddress) socket.serverAddress().orElseThrow();
    if (fingerprint == null && !server.getAddress().isLoopbackAddress()) {
      socket.close();
      throw new CommandException(
          "To join " + host + ", pass --trust with the fingerprint that its server printed.");
    }
    return conditions.applyTo(socket);
  }
}
