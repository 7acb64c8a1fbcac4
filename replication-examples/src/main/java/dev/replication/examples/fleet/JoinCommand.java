package dev.replication.examples.fleet;

import dev.replication.Destination;
import dev.replication.Ticket;
import dev.replication.TicketKeys;
import dev.replication.netty.UdpTransport;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code fleet join} command, which tries out a server by hand. */
@Command(
    name = "join",
    mixinStandardHelpOptions = true,
    description = "Makes a ticket, as a backend would, and lets a bot play with it for a moment.")
final class JoinCommand implements Callable<Integer> {
  private static final int SCORE_TO_REACH = 90;

  @Parameters(index = "0", paramLabel = "HOST")
  private String host = "";

  @Parameters(index = "1", paramLabel = "PORT")
  private int port;

  @Parameters(index = "2", paramLabel = "FINGERPRINT")
  private String fingerprint = "";

  @Option(names = "--keys", paramLabel = "FILE", description = "Default: ${DEFAULT-VALUE}.")
  private Path keyFile = Path.of("ticket.keys");

  @Option(names = "--match", description = "Default: ${DEFAULT-VALUE}.")
  private String match = "first";

  @Option(names = "--player", description = "Default: ${DEFAULT-VALUE}.")
  private String player = "bot";

  @Override
  public Integer call() throws InterruptedException {
    try {
      Destination server = new Destination(host, port, fingerprint);
      return play(
          TicketKeys.load(keyFile)
              .issue(server, match, player, new byte[0], Duration.ofMinutes(1)));
    } catch (IllegalArgumentException | UncheckedIOException mistake) {
      System.err.println(mistake.getMessage());
      return 2;
    }
  }

  private int play(Ticket ticket) throws InterruptedException {
    try (Bot bot = new Bot(ticket, UdpTransport::connect, Duration.ofSeconds(5), 1)) {
      for (int frame = 0; frame < 10 * SCORE_TO_REACH && bot.ending().isEmpty(); frame++) {
        Runner runner = bot.runner();
        if (runner != null && runner.score >= SCORE_TO_REACH) {
          System.out.println(player + " played in " + match + ".");
          return 0;
        }
        bot.tick();
        Thread.sleep(33);
      }
      System.err.println(
          bot.ending()
              .map(why -> why.cause() + ": " + why.message())
              .orElse("The bot got no play."));
      return 1;
    }
  }
}
