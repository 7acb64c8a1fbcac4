package dev.replication.examples.soak;

import dev.replication.Actor;
import dev.replication.NetObject;
import dev.replication.RepCondition;
import java.util.ArrayList;
import java.util.List;

/** Who holds what, worked out by brute force from the server's objects and the manual's table. */
final class Relevancy {
  private final Seat seat;
  private final Player viewer;
  private final boolean hasLevel;
  private final boolean atAnyDistance;

  private Relevancy(Seat seat, Player viewer, boolean hasLevel, boolean atAnyDistance) {
    this.seat = seat;
    this.viewer = viewer;
    this.hasLevel = hasLevel;
    this.atAnyDistance = atAnyDistance;
  }

  /** Returns whether nothing but distance or the level could keep the thing from the seat. */
  static boolean mayHold(Seat seat, Thing thing) {
    return anyViewerGets(seat, thing, true, true);
  }

  /** Returns whether the seat is owed the thing. */
  static boolean mustHold(Seat seat, Thing thing, boolean hasLevel) {
    return anyViewerGets(seat, thing, hasLevel, false);
  }

  static boolean owns(Seat seat, Actor actor) {
    Actor top = actor;
    for (Actor above = top.owner(); above != null; above = above.owner()) {
      top = above;
    }
    return top instanceof Player player && seat.players.contains(player);
  }

  static boolean controls(Seat seat, Thing thing) {
    return thing.controller() instanceof Player player && seat.players.contains(player);
  }

  static boolean isInGroupOf(Seat seat, NetObject object) {
    return object.netGroup() == null || seat.groups.contains(object.netGroup());
  }

  static boolean meets(Seat seat, Thing thing, RepCondition condition) {
    return switch (condition) {
      case NONE -> true;
      case NEVER -> false;
      case OWNER_ONLY -> owns(seat, thing);
      case SKIP_OWNER -> !owns(seat, thing);
      case AUTONOMOUS_ONLY -> controls(seat, thing);
      case SIMULATED_ONLY -> !controls(seat, thing);
      default -> throw new IllegalArgumentException("The model does not know " + condition + ".");
    };
  }

  /** Returns whether a seat that holds the thing gets its movement after the spawn. */
  static boolean getsMovement(Seat seat, Thing thing) {
    return thing instanceof Runner
        || (thing.replicatesMovement() && meets(seat, thing, thing.movementCondition()));
  }

  private static boolean anyViewerGets(
      Seat seat, Thing thing, boolean hasLevel, boolean atAnyDistance) {
    for (Player viewer : seat.players) {
      if (new Relevancy(seat, viewer, hasLevel, atAnyDistance).gets(thing, new ArrayList<>())) {
        return true;
      }
    }
    return false;
  }

  private boolean gets(Actor actor, List<Thing> followers) {
    if (!(actor instanceof Thing thing)) {
      return owns(seat, actor);
    }
    if (followers.contains(thing)) {
      return isInRange(thing);
    }
    if ((thing.inLevel && !hasLevel) || !isInGroupOf(seat, thing)) {
      return false;
    }
    if (owns(seat, thing)
        || belongsToViewTarget(thing)
        || thing.instigator() == viewer.viewTarget()) {
      return true;
    }
    if (thing.vetoes(viewer)) {
      return false;
    }
    if (thing.isAlwaysRelevant()) {
      return true;
    }
    followers.add(thing);
    Actor owner = thing.owner();
    if (thing.usesOwnerRelevancy() && owner != null) {
      return gets(owner, followers);
    }
    if (thing.isOnlyRelevantToOwner() || thing.isNetHidden()) {
      return false;
    }
    Actor parent = thing.attachParent();
    return parent == null ? isInRange(thing) : gets(parent, followers);
  }

  private boolean belongsToViewTarget(Thing thing) {
    Actor above = thing;
    while (above != null && above != viewer.viewTarget()) {
      above = above.owner();
    }
    return above != null;
  }

  private boolean isInRange(Thing thing) {
    return atAnyDistance
        || viewer.viewTarget().location().distanceTo(thing.location()) <= thing.cullDistance();
  }
}
