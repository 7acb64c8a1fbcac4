package dev.replication.internal.world;

import dev.replication.RepCondition;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps actors on their bases.
 *
 * <p>A rider has two poses. The one in the world is what the game reads and writes, and what
 * relevancy goes by. The one relative to the base is what travels, so standing still on a moving
 * base costs nothing. Writing either recomputes the other, and a base that moves carries its riders
 * at once.
 *
 * <p>Two actors arrive in no order, and a client may never get the base. So a rider's {@link
 * Relations} also have an <em>anchor</em>: the base's pose, at most a second old, which such a
 * client uses in its place.
 */
public final class Bases {
  /** The most bases that may stand under an actor. */
  public static final int MAX_DEPTH = 32;

  private static final long ANCHOR_NANOS = 1_000_000_000;

  private Bases() {}

  /** Sets an actor's base for the game, and leaves it where it is. */
  public static void setBase(ActorState actor, @Nullable ActorState base) {
    if (base != null) {
      Ownership.checkSameWorld(actor, base);
    }
    int depth = 0;
    for (ActorState below = base; below != null; below = below.base()) {
      if (below == actor || ++depth > MAX_DEPTH) {
        throw new IllegalArgumentException(
            "%s cannot stand on that %s: it would close a cycle, or be over %d bases deep. Take one of them off its base first."
                .formatted(actor.className(), Objects.requireNonNull(base).className(), MAX_DEPTH));
      }
    }
    link(actor, base);
  }

  /** Decides how each of a server's riders travels in this flush, and renews the anchors. */
  public static void beginFlush(World world, long nowNanos) {
    if (world.riders.isEmpty()) {
      return;
    }
    for (ActorState rider : world.riders) {
      Ride ride = Objects.requireNonNull(rider.ride());
      Relations.Base sent = ride.sent;
      // The anchor goes to everyone, so it would give away a movement that is withheld.
      if (ride.base.world() != world
          || !ride.base.replicates()
          || rider.movementConditionInForce() != RepCondition.NONE) {
        sent = null;
      } else if (sent == null || nowNanos - ride.sentAtNanos >= ANCHOR_NANOS) {
        sent = Relations.Base.of(ride.base, world.precision());
        ride.sentAtNanos = nowNanos;
      }
      if (!Objects.equals(sent, ride.sent)) {
        ride.sent = sent;
        rider.frameChanged();
      }
    }
  }

  /** Changes the link alone, and returns the ride. An ended actor has and is no base. */
  static @Nullable Ride link(ActorState actor, @Nullable ActorState wanted) {
    ActorState base = wanted == null || wanted.isEnded() || actor.isEnded() ? null : wanted;
    Ride old = actor.ride();
    if (actor.base() == base) {
      return old;
    }
    if (old != null) {
      Objects.requireNonNull(old.base.links().riders).remove(actor);
    }
    Ride ride = null;
    if (base != null) {
      ride = new Ride(base, actor.movement().pose().within(base.movement().pose()));
      Links below = base.links();
      below.riders = below.riders == null ? new LinkedHashSet<>(2) : below.riders;
      below.riders.add(actor);
    }
    actor.links().ride = ride;
    enlist(actor);
    if (old != null && old.sent != null) {
      actor.frameChanged();
    }
    return ride;
  }

  /** Keeps a server's list of riders. */
  static void enlist(ActorState actor) {
    World world = actor.world();
    if (world != null && world.isServer() && actor.ride() != null) {
      world.riders.add(actor);
    } else if (world != null && !world.riders.isEmpty()) {
      world.riders.remove(actor);
    }
  }

  /** Follows a write of an actor's location, or else of its rotation. */
  static void moved(ActorState actor, boolean location) {
    Ride ride = actor.ride();
    if (ride != null) {
      // The other half stays as it is, or rounding would make it creep.
      Pose now = actor.movement().pose().within(ride.base.movement().pose());
      ride.relative =
          location
              ? new Pose(now.location(), ride.relative.rotation())
              : new Pose(ride.relative.location(), now.rotation());
    }
    carry(actor);
  }

  static void carry(ActorState start) {
    if (ridersOf(start).isEmpty()) {
      return;
    }
    ArrayDeque<ActorState> due = new ArrayDeque<>(ridersOf(start));
    while (!due.isEmpty()) {
      ActorState rider = due.remove();
      // Replicas arrive one by one, so their bases may loop for a moment.
      if (rider != start) {
        rider.setPoseAlone(Placement.of(rider).inWorld());
        due.addAll(ridersOf(rider));
      }
    }
  }

  /** Leaves an ended actor's riders where they are. */
  static void ended(ActorState actor) {
    List.copyOf(ridersOf(actor)).forEach(rider -> link(rider, null));
    link(actor, null);
  }

  private static Set<ActorState> ridersOf(ActorState actor) {
    Set<ActorState> riders = actor.links == null ? null : actor.links.riders;
    return riders == null ? Set.of() : riders;
  }
}
