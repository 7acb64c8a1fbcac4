package dev.replication.examples.cards;

import dev.replication.Actor;
import dev.replication.Replicated;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rules and what all may see. It is all fields, so a player who returns misses nothing. */
class Table extends Actor {
  static final int HAND_SIZE = 7;

  @Replicated final List<Seat> seats = new ArrayList<>();

  /** Whose turn it is: nobody's before the deal and after the last trick. */
  @Replicated @Nullable Seat turn;

  /** The card that opened the current trick. */
  @Replicated @Nullable Card led;

  @Replicated @Nullable Seat winner;

  Table() {
    setAlwaysRelevant(true);
  }

  void deal(List<Card> deck) {
    seats.get(0).hand.addAll(deck.subList(0, HAND_SIZE));
    seats.get(1).hand.addAll(deck.subList(HAND_SIZE, 2 * HAND_SIZE));
    turn = seats.get(0);
  }

  void lay(Seat seat, Card card) {
    Seat opponent = seats.get(1 - seats.indexOf(seat));
    if (led == null) {
      led = card;
      turn = opponent;
      return;
    }
    Seat taker = card.beats(led) ? seat : opponent;
    taker.tricks++;
    led = null;
    turn = taker;
    if (seat.hand.isEmpty()) {
      turn = null;
      winner = seat.tricks > opponent.tricks ? seat : opponent;
    }
  }
}
