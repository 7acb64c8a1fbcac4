package dev.replication.examples.guide;

import dev.replication.Actor;
import dev.replication.RepNotify;
import dev.replication.Replicated;
import org.jspecify.annotations.Nullable;

/** A chest that the first hunter to reach it empties. */
// snippet: chest
class Chest extends Actor {
  @RepNotify boolean open;
  @Replicated @Nullable Hunter finder;

  int gold = 50; // Not replicated: each end has its own.
  String sprite = "closed";

  void onRepOpen() {
    sprite = open ? "open" : "closed";
  }
}
// end snippet
