package dev.replication.examples.fleet;

import dev.replication.Destination;
import dev.replication.MatchHost;
import dev.replication.TicketKeys;
import dev.replication.netty.Agones;
import dev.replication.netty.UdpTransport;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The {@code fleet serve} command: one process of the fleet, on a laptop or in a pod. */
@Command(
    name = "serve",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    description = "Runs many matches on one port until SIGTERM, under Agones if that is there.")
final class ServeCommand implements Callable<Integer> {
  static final String LISTENING = "listening ";

  @Option(names = "--keys", paramLabel = "FILE", description = "The ticket keys.")
  private Path keyFile = Path.of("ticket.keys");

  @Option(names = "--bind", paramLabel = "ADDRESS", description = "0.0.0.0 is every address.")
  private String address = "127.0.0.1";

  @Option(names = "--port", description = "The UDP port, or 0 for a free one.")
  private int port = 7777;

  @Option(names = "--max-matches", description = "The most matches at once.")
  private int maxMatches = 200;

  @Option(names = "--drain-seconds", description = "How long matches may go on after SIGTERM.")
  private int drainSeconds = 25;

  @Option(
      names = "--backend",
      paramLabel = "URL",
      description = "Where to ask for a match to hand players off to. Without it, none are.")
  private @Nullable URI backendUri;

  @Override
  public Integer call() throws InterruptedException {
    try {
      serve(TicketKeys.load(keyFile));
      return 0;
    } catch (IllegalArgumentException | IllegalStateException | UncheckedIOException mistake) {
      System.err.println(mistake.getMessage());
      return 2;
    }
  }

  private void serve(TicketKeys keys) throws InterruptedException {
    Function<String, CompletionStage<Destination>> backend =
        backendUri == null ? null : Backend.at(backendUri);
    Agones.Builder agones = Agones.builder().drainTimeout(Duration.ofSeconds(drainSeconds));
    MatchHost.Builder builder =
        MatchHost.builder(
                Runner.TYPES,
                keys,
                name -> new Field(name, keys, backend, visit -> System.out.println(visit.toLine())))
            .maxMatches(maxMatches)
            .emptyTimeout(Duration.ofSeconds(1));
    UdpTransport udp = UdpTransport.bind(new InetSocketAddress(address, port));
    MatchHost host = builder.listen(udp);
    Destination self = new Destination(address, udp.localAddress().getPort(), host.fingerprint());
    System.out.println(LISTENING + Backend.format(self));
    agones.run(host);
  }
}
