package dev.replication.internal.world;

import dev.replication.NetRole;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Changes the links between actors, and tells every actor whose connection changes with them. */
public final class Ownership {
  private Ownership() {}

  /** Sets an actor's owner. A possessed pawn that is given away is no longer possessed. */
  public static void setOwner(ActorState actor, @Nullable ActorState owner) {
    ActorState before = actor.linked(Link.OWNER);
    link(actor, Link.OWNER, owner);
    if (owner != before) {
      actor.set(ActorFlag.PILOTED, false);
    }
    ActorState controller = actor.linked(Link.POSSESSION);
    if (!actor.isController() && !actor.isProxy() && controller != null && controller != owner) {
      link(controller, Link.POSSESSION, null);
      link(actor, Link.POSSESSION, null);
    }
  }

  /** Makes a controller possess a pawn. */
  public static void possess(ActorState controller, ActorState pawn) {
    controller.requireAuthority("possess");
    if (pawn.isEnded()) {
      throw new IllegalArgumentException(
          "This " + pawn.className() + " is destroyed and cannot be possessed. Spawn a new one.");
    }
    if (controller.linked(Link.POSSESSION) != pawn) {
      check(pawn, Link.OWNER, controller);
      unpossess(controller);
      setOwner(pawn, controller);
      link(pawn, Link.POSSESSION, controller);
      link(controller, Link.POSSESSION, pawn);
    }
  }

  /** Makes a controller let go of its pawn. */
  public static void unpossess(ActorState controller) {
    controller.requireAuthority("unpossess");
    ActorState pawn = controller.linked(Link.POSSESSION);
    if (pawn != null) {
      setOwner(pawn, null);
    }
  }

  /** Lends an actor to a controller, or with null takes it back and leaves it unowned. */
  public static void setPilot(ActorState actor, @Nullable ActorState controller) {
    actor.requireAuthority("setNetPilot");
    if (controller != null && actor.linked(Link.POSSESSION) != null) {
      throw new IllegalStateException(
          "This "
              + actor.className()
              + " is a player's pawn, which setNetPilot would take away. Unpossess it first, or use possess.");
    }
    if (controller != null || actor.has(ActorFlag.PILOTED)) {
      setOwner(actor, controller);
      actor.set(ActorFlag.PILOTED, controller != null && !controller.isEnded());
    }
  }

  /** Takes back all that a controller was lent. */
  public static void releasePiloted(ActorState controller) {
    for (ActorState owned : List.copyOf(controller.dependents())) {
      if (owned.has(ActorFlag.PILOTED) && owned.rawLink(Link.OWNER) == controller) {
        setPilot(owned, null);
      }
    }
  }

  /** Sets one link. */
  public static void link(ActorState actor, Link link, @Nullable ActorState target) {
    if (actor.isProxy()) {
      actor.links().targets[link.ordinal()] = target;
      return;
    }
    if (target != null && target.isEnded() && !actor.isEnded()) {
      target = null; // The link would read null, so it can close no cycle.
    }
    ActorState previous = actor.rawLink(link);
    if (previous == target) {
      return;
    }
    if (target != null) {
      check(actor, link, target);
      target.links().addDependent(actor);
    }
    actor.links().targets[link.ordinal()] = target;
    if (previous != null && !actor.links().pointsAt(previous)) {
      previous.links().removeDependent(actor);
    }
    linkChanged(actor, link);
  }

  /**
   * Returns an actor and all that it owns, owners first, without those that {@code stop} passes.
   */
  public static List<ActorState> ownedTree(ActorState top, Predicate<ActorState> stop) {
    List<ActorState> tree = new ArrayList<>();
    if (!stop.test(top)) {
      tree.add(top);
    }
    for (int i = 0; i < tree.size(); i++) {
      ActorState owner = tree.get(i);
      for (ActorState dependent : owner.dependents()) {
        if (dependent.rawLink(Link.OWNER) == owner
            && !dependent.isController()
            && !stop.test(dependent)) {
          tree.add(dependent);
        }
      }
    }
    return tree;
  }

  /** Drops every link to and from an ended actor, so that neither side keeps the other alive. */
  public static void cut(ActorState ended) {
    for (ActorState dependent : ended.dependents()) {
      for (Link link : Link.ALL) {
        if (dependent.rawLink(link) == ended) {
          dependent.links().targets[link.ordinal()] = null;
        }
      }
    }
    for (Link link : Link.ALL) {
      ActorState target = ended.rawLink(link);
      if (target != null) {
        target.links().removeDependent(ended);
      }
    }
    ended.links = null;
  }

  /** Turns a replica into an original, keeping those of its links that close no cycle. */
  static void adoptLinks(ActorState replica) {
    @Nullable ActorState[] targets = replica.links().targets.clone();
    Arrays.fill(replica.links().targets, null);
    replica.setRole(NetRole.AUTHORITY, false);
    for (Link link : Link.ALL) {
      ActorState target = targets[link.ordinal()];
      if (target != null && !target.isEnded() && !closesCycle(replica, link, target)) {
        link(replica, link, target);
      }
    }
  }

  /** Tells the actors that link to {@code target} that it has been spawned or has ended. */
  static void targetChanged(ActorState target) {
    for (ActorState dependent : target.dependents()) {
      for (Link link : Link.ALL) {
        if (dependent.rawLink(link) == target) {
          linkChanged(dependent, link);
        }
      }
    }
  }

  private static void linkChanged(ActorState actor, Link link) {
    if (link == Link.OWNER) {
      chainChanged(actor);
      return;
    }
    actor.conditionsChanged();
    actor.relevancyChanged();
    Connection connection = actor.isController() ? actor.owningConnection() : null;
    if (connection != null) {
      connection.viewChanged();
    }
  }

  /** Finds the end of an actor's chain of owners, and remembers it all along the way. */
  static ActorState findTop(ActorState actor) {
    ActorState last = actor;
    for (ActorState next = ownerInChain(last);
        next != null && last.links().top == null;
        next = ownerInChain(last)) {
      last = next;
    }
    ActorState top = Objects.requireNonNullElse(last.links().top, last);
    for (ActorState at = actor; at != null && at.links().top == null; at = ownerInChain(at)) {
      at.links().top = top;
    }
    return top;
  }

  /**
   * Tells an actor and all that it owns that their chain of owners is another. Those that have been
   * told since they last looked are passed over, so a long chain can be built in any order.
   */
  static void chainChanged(ActorState start) {
    if (start.links == null) {
      return;
    }
    for (ActorState actor :
        ownedTree(start, below -> below != start && below.links().top == null)) {
      actor.links().top = null;
      actor.conditionsChanged();
      actor.relevancyChanged();
    }
  }

  private static @Nullable ActorState ownerInChain(ActorState actor) {
    return actor.isController() || actor.isProxy() ? null : actor.linked(Link.OWNER);
  }

  static void checkSameWorld(ActorState actor, ActorState target) {
    if (actor.world() != null && target.world() != null && actor.world() != target.world()) {
      throw new IllegalArgumentException(
          "This "
              + actor.className()
              + " and that "
              + target.className()
              + " live in different"
              + " drivers. Pass the copy from the same driver, which find(netGuid) returns.");
    }
  }

  private static void check(ActorState actor, Link link, ActorState target) {
    checkSameWorld(actor, target);
    if (closesCycle(actor, link, target) && !cutAtEndedActor(actor, link, target)) {
      throw new IllegalArgumentException(
          "Making "
              + target.className()
              + " the "
              + (link == Link.OWNER ? "owner" : "attach parent")
              + " of "
              + actor.className()
              + " would close a cycle. Clear the opposite link first.");
    }
  }

  private static boolean closesCycle(ActorState actor, Link link, ActorState target) {
    if (link != Link.OWNER && link != Link.ATTACH_PARENT) {
      return false;
    }
    if (actor.dependents().isEmpty()) {
      return target == actor;
    }
    // Replicas arrive one by one, so their links may loop for a moment; they are not followed.
    ActorState above = target;
    while (above != null && above != actor && !above.isProxy()) {
      above = above.rawLink(link);
    }
    return above == actor;
  }

  /**
   * Cuts a chain from {@code target} up to {@code actor} where a live actor links to an ended one,
   * as that link reads null already. Returns false if there is no such place.
   */
  private static boolean cutAtEndedActor(ActorState actor, Link link, ActorState target) {
    for (ActorState below = target; below != null && below != actor; below = below.rawLink(link)) {
      if (below.linked(link) == null) {
        link(below, link, null);
        return true;
      }
    }
    return false;
  }
}
