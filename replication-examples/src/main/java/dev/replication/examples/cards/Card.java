package dev.replication.examples.cards;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** A playing card. As a record it replicates without annotations or registration. */
record Card(int rank, Suit suit) {
  enum Suit {
    CLUBS,
    DIAMONDS,
    HEARTS,
    SPADES
  }

  static List<Card> shuffledDeck(Random random) {
    List<Card> deck = new ArrayList<>();
    for (Suit suit : Suit.values()) {
      for (int rank = 2; rank <= 14; rank++) {
        deck.add(new Card(rank, suit));
      }
    }
    Collections.shuffle(deck, random);
    return deck;
  }

  boolean beats(Card other) {
    return rank == other.rank ? suit.compareTo(other.suit) > 0 : rank > other.rank;
  }
}
