package dev.replication.examples.fleet;

import dev.replication.Destination;
import dev.replication.Disconnect;
import dev.replication.LoginRequest;
import dev.replication.Match;
import dev.replication.NetServer;
import dev.replication.PlayerController;
import dev.replication.TicketKeys;
import dev.replication.VerifiedTicket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One match: players run about, may travel to the cave, and move on when the process drains. */
public final class Field implements Match {
  static final String CAVE = "cave";

  private static final Logger LOG = LoggerFactory.getLogger(Field.class);
  private static final Duration HAND_OFF_TIME = Duration.ofMinutes(1);

  private record Seat(String player, Runner runner) {}

  private final String name;
  private final TicketKeys keys;
  private final @Nullable Function<String, CompletionStage<Destination>> backend;
  private final Consumer<Visit> log;
  private final Map<PlayerController, Seat> seats = new HashMap<>();

  /** Makes a match that hands nobody off, and tells nobody who comes and goes. */
  public Field(String name, TicketKeys keys) {
    this(name, keys, null, visit -> {});
  }

  /** The backend says where the match of a name is, and allocates it if it is nowhere. */
  Field(
      String name,
      TicketKeys keys,
      @Nullable Function<String, CompletionStage<Destination>> backend,
      Consumer<Visit> log) {
    this.name = name;
    this.keys = keys;
    this.backend = backend;
    this.log = log;
  }

  @Override
  public PlayerController login(LoginRequest request) {
    VerifiedTicket ticket = request.ticket().orElseThrow();
    Runner runner = new Runner();
    runner.score = ticket.data().length == 0 ? 0 : ByteBuffer.wrap(ticket.data()).getInt();
    PlayerController player = new PlayerController();
    seats.put(player, new Seat(ticket.player(), runner));
    return player;
  }

  @Override
  public void postLogin(PlayerController player) {
    Seat seat = Objects.requireNonNull(seats.get(player));
    player.possess(player.netDriver().spawn(seat.runner));
    log.accept(new Visit(Instant.now(), Visit.JOINED, seat.player, name, seat.runner.score));
  }

  @Override
  public void logout(PlayerController player, Disconnect why) {
    Seat seat = Objects.requireNonNull(seats.remove(player));
    log.accept(new Visit(Instant.now(), why.cause().name(), seat.player, name, seat.runner.score));
  }

  @Override
  public void update(NetServer server) {
    seats.forEach(
        (player, seat) -> {
          seat.runner.run(1.0 / 30);
          if (seat.runner.takeWishToTravel()) {
            send(server, player, CAVE);
          }
        });
  }

  /** The backend no longer has this process, so it finds another for the same name. */
  @Override
  public void drain(NetServer server) {
    seats.keySet().forEach(player -> send(server, player, name));
  }

  private void send(NetServer server, PlayerController player, String match) {
    if (backend != null) {
      backend
          .apply(match)
          .thenComposeAsync(to -> handOff(player, to, match), server::execute)
          .exceptionally(
              failure -> {
                LOG.warn("A hand-off from {} to {} failed: {}", name, match, failure.getMessage());
                return null;
              });
    }
  }

  /** The ticket is made in the frame of the hand-off, so that it holds the final score. */
  private CompletionStage<?> handOff(PlayerController player, Destination to, String match) {
    Seat seat = Objects.requireNonNull(seats.get(player), "The player has left.");
    byte[] score = ByteBuffer.allocate(Integer.BYTES).putInt(seat.runner.score).array();
    return player
        .owningConnection()
        .orElseThrow()
        .handOff(keys.issue(to, match, seat.player, score, HAND_OFF_TIME));
  }
}
