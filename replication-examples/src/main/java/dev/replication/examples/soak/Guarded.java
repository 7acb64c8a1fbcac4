package dev.replication.examples.soak;

import java.util.List;

/** The fields that only some holders may see. No two things share a value. */
enum Guarded {
  SECRET,
  RUMOUR,
  VAULT_CODE;

  static final List<Guarded> ALL = List.of(values());

  int valueIn(Thing thing) {
    return switch (this) {
      case SECRET -> thing.secret;
      case RUMOUR -> thing.rumour;
      case VAULT_CODE -> thing.vault.code;
    };
  }

  /** Returns whether a seat that holds the server's thing may read this field now. */
  boolean isReadable(Thing thing, Seat seat) {
    return switch (this) {
      case SECRET -> Relevancy.owns(seat, thing);
      case RUMOUR -> Relevancy.meets(seat, thing, thing.netCondition("rumour"));
      case VAULT_CODE ->
          Relevancy.meets(seat, thing, thing.vault.netCondition())
              && Relevancy.isInGroupOf(seat, thing.vault);
    };
  }
}
