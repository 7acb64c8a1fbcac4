package dev.replication.examples.soak;

import dev.replication.Actor;
import dev.replication.Disconnect;
import dev.replication.GameMode;
import dev.replication.LoginRequest;
import dev.replication.PlayerController;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The game's rules for joining and leaving, and the checks on logouts and changes of map. */
final class Lobby implements GameMode {
  private static final int MAX_KEPT = 2;

  private final Game game;

  /** The controllers of connected players. Some may be of clients that have just left. */
  private final List<Player> players = new ArrayList<>();

  private final List<Player> kept = new ArrayList<>();

  /** For each actor of a player who has just logged out, whether it must survive that. */
  private final Map<Actor, Boolean> fates = new LinkedHashMap<>();

  private int lastNumber;

  Lobby(Game game) {
    this.game = game;
  }

  List<Player> players() {
    return players;
  }

  void changeMap(String map) {
    game.server.changeMap(map);
    players.forEach(player -> player.awaitsMap = true);
  }

  /** Checks what the logouts of this frame have destroyed. */
  void checkFates() {
    fates.forEach(
        (actor, survives) ->
            Violation.unless(
                actor.isDestroyed() != survives, "a logout gave %s the wrong fate", actor));
    fates.clear();
  }

  @Override
  public PlayerController login(LoginRequest request) {
    int seat = Integer.parseInt(Objects.requireNonNull(request.options().get("seat")));
    Player player = request.options().containsKey("resume") ? absentPlayer(seat) : null;
    if (player == null) {
      player = new Player();
      player.number = ++lastNumber;
    }
    kept.remove(player);
    players.remove(player);
    player.seat = seat;
    player.awaitsMap = false;
    return player;
  }

  @Override
  public void postLogin(PlayerController controller) {
    Player player = (Player) controller;
    players.add(player);
    game.seat(player.seat).ifPresent(seat -> seat.players.add(player));
    if (player.pawn() == null) {
      player.possess(game.spawn(player.number % 3 == 0 ? new Thing() : new Runner()));
    }
  }

  @Override
  public void playerLoadedMap(PlayerController controller) {
    Player player = (Player) controller;
    player.awaitsMap = false;
    Violation.unless(
        game.seat(player.seat).map(seat -> seat.client.hasMap(game.server.map())).orElse(true),
        "seat %s was reported to have a map that it has not loaded",
        player.seat);
  }

  @Override
  public void logout(PlayerController controller, Disconnect why) {
    Player player = (Player) controller;
    Violation.unless(players.remove(player), "a player of seat %s logged out twice", player.seat);
    Optional<Seat> seat = game.seat(player.seat);
    seat.ifPresent(own -> own.players.remove(player));
    Violation.unless(
        why.cause() == Disconnect.Cause.CLOSED || seat.map(Seat::hasThePlayersItWants).orElse(true),
        "the server dropped seat %s: %s",
        player.seat,
        why);
    if (kept.size() == MAX_KEPT) {
      player.setKeptOnLogout(false);
    } else if (player.isKeptOnLogout()) {
      kept.add(player);
    }
    noteFate(player, false);
  }

  private void noteFate(Actor actor, boolean ownerSurvives) {
    boolean survives = ownerSurvives || actor.isKeptOnLogout();
    fates.put(actor, survives);
    for (Thing thing : game.chronicle.things()) {
      if (thing.owner() == actor) {
        noteFate(thing, survives);
      }
    }
  }

  /** Returns a kept player, or one whose client has vanished and has yet to time out. */
  private @Nullable Player absentPlayer(int forSeat) {
    return Stream.concat(kept.stream(), players.stream())
        .filter(
            player ->
                kept.contains(player)
                    || (player.seat != forSeat && game.seat(player.seat).isEmpty()))
        .findFirst()
        .orElse(null);
  }
}
