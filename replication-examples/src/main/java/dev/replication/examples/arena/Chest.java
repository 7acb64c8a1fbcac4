package dev.replication.examples.arena;

import dev.replication.Actor;
import dev.replication.NetDormancy;
import dev.replication.Replicated;
import java.util.List;

/** Gives ammunition and an item. It sleeps, and costs the server nothing until it is touched. */
final class Chest extends Actor {
  private static final double REACH = 42;
  private static final double REFILL_SECONDS = 8;

  @Replicated boolean open;

  /** Part of the level, which each end makes for itself. */
  final Item item;

  private double refillAt;

  /** Every registered class needs one, although a level's chests are never built by the library. */
  Chest() {
    this(0, 0, Item.MEDKIT);
  }

  Chest(double x, double y, Item item) {
    this.item = item;
    setLocation(x, y, 0);
    setDormancy(NetDormancy.INITIAL);
  }

  /** Runs on the server, once a frame. */
  void update(List<Fighter> fighters, double now) {
    if (open && now >= refillAt) {
      setOpen(false);
    }
    for (Fighter fighter : fighters) {
      if (!open && fighter.isAlive() && fighter.location().distanceTo(location()) < REACH) {
        fighter.loot(item);
        refillAt = now + REFILL_SECONDS;
        setOpen(true);
      }
    }
  }

  private void setOpen(boolean value) {
    open = value;
    flushDormancy();
  }
}
