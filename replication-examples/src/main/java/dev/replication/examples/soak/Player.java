package dev.replication.examples.soak;

import dev.replication.PlayerController;
import dev.replication.ServerRpc;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A controller that knows which {@link Seat} it belongs to. */
final class Player extends PlayerController {
  /** Server only, as is {@link #groups}. */
  int seat;

  final Set<String> groups = new HashSet<>();

  /** Never loses a race with an owner change, so every call must run. */
  @ServerRpc
  void request(int serial, @Nullable Thing about) {
    Witness.of(this).called(this, serial, about);
  }
}
