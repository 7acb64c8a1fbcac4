package dev.replication.examples.arena;

import dev.replication.NetDriver;
import dev.replication.NetTypes;
import dev.replication.Prediction;
import java.time.Duration;

/** What the server and its clients agree on. */
final class Arena {
  static final NetTypes TYPES =
      NetTypes.of(
          ArenaPlayer.class,
          Fighter.class,
          Rocket.class,
          Chest.class,
          Match.class,
          Prediction.class);

  static final int DEFAULT_PORT = 7777;
  static final Duration FRAME = Duration.ofSeconds(1).dividedBy(60);

  /** The login option that carries the player's name. */
  static final String NAME_OPTION = "name";

  private Arena() {}

  /** Returns the game's clock, which reads the same on every end. */
  static double seconds(NetDriver driver) {
    return driver.serverTime().toNanos() / 1e9;
  }
}
