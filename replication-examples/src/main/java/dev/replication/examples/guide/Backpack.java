package dev.replication.examples.guide;

import dev.replication.ActorComponent;
import dev.replication.Replicated;
import java.util.ArrayList;
import java.util.List;

/** What a hunter has found. */
// snippet: backpack
class Backpack extends ActorComponent {
  record Loot(String name, int worth) {}

  @Replicated final List<Loot> loot = new ArrayList<>();
}
// end snippet
