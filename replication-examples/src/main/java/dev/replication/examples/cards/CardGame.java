package dev.replication.examples.cards;

import dev.replication.Disconnect;
import dev.replication.GameMode;
import dev.replication.LoginRefusedException;
import dev.replication.LoginRequest;
import dev.replication.NetTypes;
import dev.replication.PlayerController;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Random;

/** Seats two players. Each makes up a secret token, and gets its seat back by showing it again. */
class CardGame implements GameMode {
  static final NetTypes TYPES = NetTypes.of(Table.class, Seat.class);
  static final int TOKEN_BYTES = 16;

  /** It adds nothing replicated, so it travels as a plain controller. */
  private static class Player extends PlayerController {
    final Seat seat = new Seat();

    Player() {
      setKeptOnLogout(true); // And with it the seat that it owns.
    }
  }

  final Table table = new Table();

  private final Map<String, Player> playersByToken = new HashMap<>();
  private final Random random;

  /** Pass a {@code SecureRandom} in a real game, or a player could work out the other hand. */
  CardGame(Random random) {
    this.random = random;
  }

  /** Seats are counted here and not in preLogin, which several joins may pass at once. */
  @Override
  public PlayerController login(LoginRequest request) {
    if (request.token().length != TOKEN_BYTES) {
      throw new LoginRefusedException("Send a token of " + TOKEN_BYTES + " random bytes.");
    }
    String token = HexFormat.of().formatHex(request.token());
    if (playersByToken.size() == 2 && !playersByToken.containsKey(token)) {
      throw new LoginRefusedException("Both seats are taken.");
    }
    return playersByToken.computeIfAbsent(token, newToken -> new Player());
  }

  @Override
  public void postLogin(PlayerController player) {
    Seat seat = ((Player) player).seat;
    seat.away = false;
    if (table.seats.contains(seat)) {
      return; // The player is back.
    }
    if (table.seats.isEmpty()) {
      player.netDriver().spawn(table);
    }
    seat.table = table;
    seat.setOwner(player);
    table.seats.add(player.netDriver().spawn(seat));
    if (table.seats.size() == 2) {
      table.deal(Card.shuffledDeck(random));
    }
  }

  @Override
  public void logout(PlayerController player, Disconnect why) {
    ((Player) player).seat.away = true;
  }
}
