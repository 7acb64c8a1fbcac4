package dev.replication.examples.soak;

import dev.replication.Actor;
import dev.replication.NetDriver;
import java.util.List;
import java.util.Map;

/** One end's copy of the game's only level. */
final class Keep {
  static final String NAME = "keep";

  /** Nothing destroys it, so it lasts exactly as long as the level. */
  static final class Ground extends Actor {
    Ground() {
      setReplicates(false);
    }
  }

  final List<Thing> things = List.of(new Thing(true), new Thing(true), new Thing(true));
  private final Ground ground = new Ground();

  Keep(NetDriver driver) {
    driver.loadLevel(
        NAME,
        Map.of(
            "ground",
            ground,
            "gate",
            things.get(0),
            "chest",
            things.get(1),
            "well",
            things.get(2)));
  }

  /** A client also loses its copy when the server unloads the level. */
  boolean isLoaded() {
    return !ground.isDestroyed();
  }
}
