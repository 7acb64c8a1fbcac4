package dev.replication.examples.fleet;

import dev.replication.netty.UdpTransport;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Takes bots through all that can happen to a fleet, and notes what goes wrong. */
final class Drill implements AutoCloseable {
  private static final int PLAYERS_PER_MATCH = 4;
  private static final Duration SILENCE = Duration.ofSeconds(4);
  private static final Duration PATIENCE = Duration.ofSeconds(40);

  final List<String> failures = new ArrayList<>();

  private final Backend backend;
  private final List<ServerProcess> servers;
  private final Ledger ledger;
  private final PrintWriter out;
  private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
  private final UdpTransport.Builder sockets =
      UdpTransport.builder().eventLoopGroup(loop).socketBufferBytes(64 << 10);
  private final Map<String, Bot> bots = new TreeMap<>();

  Drill(Backend backend, List<ServerProcess> servers, Ledger ledger, PrintWriter out) {
    this.backend = backend;
    this.servers = servers;
    this.ledger = ledger;
    this.out = out;
  }

  /** Stops at the first step that fails. */
  void run(int players) throws InterruptedException {
    if (seat(players) && handSomeOff() && drain(servers.get(0))) {
      kill(servers.get(1));
    }
    failures.addAll(ledger.violations());
  }

  private boolean seat(int players) throws InterruptedException {
    out.printf("Seating %d bots on %d servers.%n", players, servers.size());
    for (int i = 0; i < players; i++) {
      connect("bot-%03d".formatted(i), "match-" + i / PLAYERS_PER_MATCH);
    }
    return playUntil("got no seat", () -> true);
  }

  private boolean handSomeOff() throws InterruptedException {
    List<String> all = List.copyOf(bots.keySet());
    List<String> some =
        all.stream().filter(name -> all.indexOf(name) % PLAYERS_PER_MATCH == 0).toList();
    out.printf("Handing %d of them off to the %s.%n", some.size(), Field.CAVE);
    bots.forEach(
        (name, bot) -> {
          if (some.contains(name)) {
            bot.travel();
          }
        });
    return playUntil(
        "was lost in a hand-off",
        () -> some.stream().map(ledger::matchOf).allMatch(Field.CAVE::equals));
  }

  private boolean drain(ServerProcess server) throws InterruptedException {
    out.printf(
        "Draining %s, with %d players.%n", server.name, ledger.playersOn(server.name).size());
    backend.remove(server.destination());
    server.terminate();
    return playUntil("was lost in the drain", server::hasExited);
  }

  private void kill(ServerProcess server) throws InterruptedException {
    Map<String, String> stranded = new TreeMap<>();
    ledger.playersOn(server.name).forEach(name -> stranded.put(name, ledger.matchOf(name)));
    out.printf("Killing %s, with %d players.%n", server.name, stranded.size());
    server.kill();
    backend.remove(server.destination());
    playUntil(
        "got no new seat after the kill",
        () -> {
          bots.forEach(
              (name, bot) -> {
                if (bot.ending().isPresent() && stranded.containsKey(name)) {
                  bot.close();
                  connect(name, stranded.remove(name));
                }
              });
          return stranded.isEmpty();
        });
  }

  private void connect(String player, String match) {
    bots.put(
        player, new Bot(backend.seat(player, match), sockets::connect, SILENCE, player.hashCode()));
  }

  /** Plays until a step is done and every bot plays, and else blames those who do not. */
  private boolean playUntil(String blame, BooleanSupplier done) throws InterruptedException {
    long startNanos = System.nanoTime();
    while (System.nanoTime() - startNanos < PATIENCE.toNanos()) {
      bots.values().forEach(Bot::tick);
      if (done.getAsBoolean() && bots.entrySet().stream().allMatch(this::plays)) {
        return true;
      }
      Thread.sleep(33);
    }
    failures.add("The step did not end within " + PATIENCE.toSeconds() + " s.");
    for (Map.Entry<String, Bot> bot : bots.entrySet()) {
      if (!plays(bot)) {
        failures.add(
            bot.getKey()
                + " "
                + blame
                + bot.getValue().ending().map(why -> ": " + why).orElse("."));
      }
    }
    return false;
  }

  /** Both ends must say so, and the server must have counted some of the bot's moves. */
  private boolean plays(Map.Entry<String, Bot> bot) {
    Runner runner = bot.getValue().runner();
    return runner != null && runner.score > 5 && !ledger.matchOf(bot.getKey()).isEmpty();
  }

  @Override
  public void close() {
    bots.values().forEach(Bot::close);
    loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).syncUninterruptibly();
  }
}
