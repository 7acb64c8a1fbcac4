package dev.replication.examples.cards;

import dev.replication.Actor;
import dev.replication.RepCondition;
import dev.replication.Replicated;
import dev.replication.ServerRpc;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A player's place. Everyone sees it, but only the player who owns it sees the hand. */
class Seat extends Actor {
  @Replicated(condition = RepCondition.OWNER_ONLY)
  final List<Card> hand = new ArrayList<>();

  @Replicated int tricks;
  @Replicated boolean away;

  @Nullable Table table; // Only the server sets and needs this.

  Seat() {
    setAlwaysRelevant(true);
  }

  void click(Card card) {
    rpc(this::play, card);
  }

  /** Ignores a card that cannot be played: an honest client sends one with a double click. */
  @ServerRpc
  void play(@Nullable Card card) {
    if (card != null && table != null && equals(table.turn) && hand.remove(card)) {
      table.lay(this, card);
    }
  }
}
