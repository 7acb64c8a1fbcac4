package dev.replication;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.SimulatedLink;
import dev.replication.testing.SimulatedNetwork;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Hosts, a backend and players on simulated networks. It fails if a player is in two matches. */
final class Fleet {
  static final NetTypes TYPES = NetTypes.of(Guest.class);
  static final Duration FRAME = Duration.ofMillis(33);
  static final Duration LIFETIME = Duration.ofMinutes(5);

  static class Guest extends PlayerController {
    @Replicated String match = "";
    final List<String> heard = new ArrayList<>();

    @ClientRpc
    void tell(String text) {
      heard.add(text);
    }
  }

  /** A match that notes what happens to it. */
  class Room implements Match {
    final String name;
    final Map<PlayerController, VerifiedTicket> tickets = new HashMap<>();

    Room(String name) {
      this.name = name;
      events.add("open " + name);
    }

    @Override
    public PlayerController login(LoginRequest request) {
      Guest guest = new Guest();
      guest.match = name;
      tickets.put(guest, request.ticket().orElseThrow());
      return guest;
    }

    @Override
    public void postLogin(PlayerController player) {
      VerifiedTicket ticket = tickets.get(player);
      assertThat(seated.put(ticket.player(), (Guest) player)).as("an earlier seat").isNull();
      events.add(ticket.player() + " joins " + name + " with " + new String(ticket.data(), UTF_8));
    }

    @Override
    public void logout(PlayerController player, Disconnect why) {
      String id = tickets.remove(player).player();
      seated.remove(id);
      events.add(id + " leaves " + name + ": " + why.cause());
    }

    @Override
    public void end() {
      events.add("end " + name);
    }
  }

  /** One server process. */
  record Node(SimulatedNetwork network, MatchHost host, Destination destination) {}

  /** A player's game, which follows hand-offs. */
  static final class Player {
    NetClient client;
    boolean crashed;

    /** Returns the match that the client shows, or null. */
    String match() {
      return client.controller() instanceof Guest guest ? guest.match : null;
    }

    Disconnect ending() {
      return client.disconnectReason().orElse(null);
    }
  }

  final List<String> events = new ArrayList<>();
  final List<Throwable> errors = new ArrayList<>();
  final Map<String, Guest> seated = new HashMap<>();
  final List<Node> processes = new ArrayList<>();
  final List<Node> stopped = new ArrayList<>();
  final List<Player> players = new ArrayList<>();
  Instant now = Instant.parse("2030-01-01T00:00:00Z");
  final TicketKeys keys = newKeys();
  Function<String, Match> matches = Room::new;

  private final LinkConditions link;
  private final long seed;

  Fleet(LinkConditions link, long seed) {
    this.link = link;
    this.seed = seed;
  }

  TicketKeys newKeys() {
    return TicketKeys.parse(TicketKeys.newKey()).withClock(() -> now);
  }

  Node start() {
    return start(builder -> builder);
  }

  Node start(UnaryOperator<MatchHost.Builder> settings) {
    SimulatedNetwork network = new SimulatedNetwork(seed + processes.size());
    MatchHost host =
        settings
            .apply(MatchHost.builder(TYPES, keys, name -> matches.apply(name)))
            .manualTicks()
            .onError(errors::add)
            .listen(network.serverTransport());
    Node process =
        new Node(
            network, host, new Destination("game.test", processes.size() + 1, host.fingerprint()));
    processes.add(process);
    return process;
  }

  Ticket ticket(Node process, String match, String player, String data) {
    return keys.issue(process.destination, match, player, data.getBytes(UTF_8), LIFETIME);
  }

  SimulatedLink dial(Destination to) {
    if (to.port() > processes.size()) {
      throw new IllegalArgumentException("no such host");
    }
    SimulatedLink transport = processes.get(to.port() - 1).network.newLink();
    transport.setConditions(link);
    return transport;
  }

  Player add(NetClient client) {
    Player player = new Player();
    player.client = client;
    players.add(player);
    return player;
  }

  Player connect(Ticket ticket) {
    return add(NetDriver.client(TYPES).connect(Ticket.parse(ticket.text()), this::dial));
  }

  Player join(Ticket ticket) {
    Player player = connect(ticket);
    runUntil(() -> player.match() != null || player.ending() != null);
    assertThat(player.ending()).isNull();
    return player;
  }

  Disconnect ending(Player player) {
    runUntil(() -> player.ending() != null);
    return player.ending();
  }

  NetConnection connection(String player) {
    return seated.get(player).owningConnection().orElseThrow();
  }

  void tick() {
    now = now.plus(FRAME);
    for (Node process : processes) {
      process.network.advance(FRAME);
      if (!stopped.contains(process)) {
        process.host.tick();
      }
    }
    for (Player player : players) {
      if (!player.crashed) {
        player.client.tickFlush();
        player.client = player.client.followHandOff();
      }
    }
    assertThat(errors).noneMatch(error -> error.getCause() instanceof AssertionError);
  }

  void run(Duration time) {
    Instant end = now.plus(time);
    while (now.isBefore(end)) {
      tick();
    }
  }

  void runUntil(BooleanSupplier done) {
    Instant end = now.plus(Duration.ofSeconds(60));
    while (!done.getAsBoolean()) {
      assertThat(now).as("the time, after %s", events).isBefore(end);
      tick();
    }
  }
}
