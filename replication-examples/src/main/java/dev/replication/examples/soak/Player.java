package dev.replication.examples.soak;

import dev.replication.PlayerController;
import dev.replication.ServerRpc;
import org.jspecify.annotations.Nullable;

/** A controller that knows which {@link Seat} it belongs to. */
final class Player extends PlayerController {
  // Server only.
  int number;
  int seat;

  /** Whether a change of map has yet to be reported for this player. */
  boolean awaitsMap;

  /** The first player's never loses a race with an owner change, so every call must run. */
  @ServerRpc
  void request(int serial, @Nullable Thing about) {
    Witness.of(this).called(this, serial, about);
  }
}
