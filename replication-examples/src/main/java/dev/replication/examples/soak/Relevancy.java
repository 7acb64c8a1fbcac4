package dev.replication.examples.soak;

import dev.replication.Actor;
import dev.replication.NetObject;
import dev.replication.Vec3;

/** Who holds what, worked out by brute force from the server's objects. */
final class Relevancy {
  private Relevancy() {}

  static boolean owns(Player player, Actor actor) {
    Actor top = actor;
    for (Actor above = top.owner(); above != null; above = above.owner()) {
      top = above;
    }
    return top == player;
  }

  static boolean isInGroupOf(Player player, NetObject object) {
    return object.netGroup() == null || player.groups.contains(object.netGroup());
  }

  /** Returns whether nothing but distance could keep the thing from the player. */
  static boolean mayHold(Player player, Thing thing) {
    return isInGroupOf(player, thing)
        && (owns(player, thing)
            || thing.isAlwaysRelevant()
            || !(thing.isNetHidden() || thing.isOnlyRelevantToOwner()));
  }

  /** Returns whether the player is owed the thing, provided that it has the thing's level. */
  static boolean mustHold(Player player, Thing thing) {
    Vec3 from = player.viewTarget().location();
    Vec3 to = thing.location();
    double dx = from.x() - to.x();
    double dy = from.y() - to.y();
    boolean inRange = dx * dx + dy * dy <= thing.cullDistance() * thing.cullDistance();
    return mayHold(player, thing) && (inRange || owns(player, thing) || thing.isAlwaysRelevant());
  }
}
