package dev.replication.examples.arena;

import dev.replication.NetClient;
import dev.replication.NetConnection;
import dev.replication.NetDriver;
import dev.replication.NetStats;
import dev.replication.Transport;
import dev.replication.netty.BrowserTransport;
import dev.replication.netty.UdpTransport;
import dev.replication.testing.LinkConditions;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Plays bots against each other over a bad link, then checks every client against the server. */
@Command(name = "demo", description = "Plays the arena with bots and checks every client.")
public final class DemoCommand extends ArenaCommand {
  private static final String LOOPBACK = "127.0.0.1";
  private static final double PATIENCE_SECONDS = 15;

  @Option(
      names = "--seconds",
      paramLabel = "N",
      description = "How long to play: 10, or 600 with --browser.")
  private @Nullable Double seconds;

  @Option(
      names = "--browser",
      description = "Prints a link at which you can play against the bots.")
  private boolean browser;

  @Option(names = "--bots", paramLabel = "N", description = "How many clients play.")
  private int botCount = 6;

  @Option(names = "--screenshot", paramLabel = "FILE", description = "Saves the last frame as PNG.")
  private @Nullable Path screenshot;

  @Mixin private WatchOptions watch = new WatchOptions();
  @Mixin private LinkOptions link = new LinkOptions(100, 5);

  @Override
  void run() throws IOException {
    double length = timeLimit(Objects.requireNonNullElse(seconds, browser ? 600.0 : 10.0));
    CommandException.checkRange("--bots", botCount, 1, Bots.MAX);
    LinkConditions conditions = link.conditions();
    UdpTransport socket = UdpTransport.bind(new InetSocketAddress(LOOPBACK, 0));
    int port = socket.localAddress().getPort();
    BrowserTransport page = browser ? ArenaPage.serve(new InetSocketAddress(LOOPBACK, 0)) : null;
    Transport[] transports =
        page == null ? new Transport[] {socket} : new Transport[] {socket, page};
    try (Bots bots = new Bots();
        ArenaServer server = new ArenaServer(NetDriver.server(Arena.TYPES), transports)) {
      watch.applyTo(server, this);
      print(
          "%d bots on UDP %s:%d, with %d ms of round trip and %.0f%% loss each way",
          botCount, LOOPBACK, port, link.latencyMillis, link.lossPercent);
      for (int i = 0; i < botCount; i++) {
        Transport transport = conditions.applyTo(UdpTransport.connect(LOOPBACK, port));
        bots.add(NetDriver.client(Arena.TYPES), transport);
      }
      if (!waitUntil(bots::haveJoined, server, bots)) {
        throw new CommandException("The bots could not join. Try less --loss or --latency.");
      }
      List<NetConnection> ofBots = List.copyOf(server.net.connections());
      if (page != null) {
        print("Play for %.0f s at http://%s:%d/", length, LOOPBACK, page.localAddress().getPort());
      }
      List<Traffic> traffic = play(server, bots, length);
      for (NetConnection connection : List.copyOf(server.net.connections())) {
        if (!ofBots.contains(connection)) {
          connection.kick("The demo is over.");
        }
      }
      if (screenshot != null) {
        Bot bot = bots.all.get(0);
        Screenshot.save(bot.client, "The arena, as " + bot.name + " sees it", screenshot);
      }
      // A client trails a moving world, so the game stops before the two are compared.
      boolean matched = waitUntil(() -> allMatch(server, bots), server, bots);
      report(server, bots, traffic);
      if (!matched) {
        throw new CommandException("A client does not match the server.");
      }
      print("%nAll %d clients match the server.", botCount);
    }
  }

  /** Returns each bot's bytes a second. */
  private List<Traffic> play(ArenaServer server, Bots bots, double length) {
    List<Traffic> before = bots.all.stream().map(Traffic::of).toList();
    FrameClock clock = new FrameClock();
    double elapsed = 0;
    for (int printed = 0; elapsed < length; ) {
      server.tick();
      bots.tick();
      elapsed = clock.awaitFrame();
      // Lines must not push the link off the screen.
      if ((int) elapsed >= printed + (browser ? 60 : 1)) {
        printed = (int) elapsed;
        Match match = Match.of(server.net);
        String news = match.chat.get(match.chat.size() - 1).toString();
        print("%3d s   red %2d : %-2d blue   %s", printed, match.redScore, match.blueScore, news);
      }
    }
    List<Traffic> rates = new ArrayList<>();
    for (int i = 0; i < botCount; i++) {
      rates.add(Traffic.of(bots.all.get(i)).perSecondSince(before.get(i), elapsed));
    }
    return rates;
  }

  /** Runs the network, with the rules and the bots at rest. Returns false if patience runs out. */
  private static boolean waitUntil(BooleanSupplier condition, ArenaServer server, Bots bots) {
    FrameClock clock = new FrameClock();
    while (!condition.getAsBoolean()) {
      if (clock.awaitFrame() > PATIENCE_SECONDS) {
        return false;
      }
      server.net.tickFlush();
      bots.idle();
    }
    return true;
  }

  private static boolean allMatch(ArenaServer server, Bots bots) {
    return bots.all.stream()
        .allMatch(bot -> StateCheck.difference(server.net, bot.client.net).isEmpty());
  }

  private void report(ArenaServer server, Bots bots, List<Traffic> traffic) {
    String row = "%-10s %6s %12s %10s   %s";
    print("%n" + row, "client", "actors", "bytes/s down", "bytes/s up", "matches server");
    for (int i = 0; i < botCount; i++) {
      Bot bot = bots.all.get(i);
      NetClient client = bot.client.net;
      Traffic rate = traffic.get(i);
      String verdict = StateCheck.difference(server.net, client).map("NO: "::concat).orElse("yes");
      print(row, bot.name, StateCheck.replicasHeld(client), rate.down(), rate.up(), verdict);
    }
  }

  /** UDP payload to and from one client. */
  private record Traffic(long down, long up) {
    static Traffic of(Bot bot) {
      CommandException.checkConnected(bot.client.net);
      NetStats.Connection link = bot.client.net.stats().connections().get(0);
      return new Traffic(link.bytesReceived(), link.bytesSent());
    }

    Traffic perSecondSince(Traffic start, double seconds) {
      return new Traffic(
          Math.round((down - start.down) / seconds), Math.round((up - start.up) / seconds));
    }
  }
}
