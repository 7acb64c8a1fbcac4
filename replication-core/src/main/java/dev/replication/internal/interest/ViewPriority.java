package dev.replication.internal.interest;

import dev.replication.Actor;
import dev.replication.NetViewer;
import dev.replication.Vec3;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Connection;
import dev.replication.internal.world.Hook;
import dev.replication.internal.world.Lifecycle;
import dev.replication.internal.world.Link;
import dev.replication.internal.world.Movement;
import dev.replication.internal.world.NetObjectAccess;
import dev.replication.internal.world.World;
import java.util.List;

/** Ranks an actor for one viewer, for when not everything fits. */
public final class ViewPriority {
  // These are for the default cull distance, and scale with the actor's own.
  private static final double CLOSE = 500;
  private static final double NEAR = 2_000;
  private static final double MIDDLE = 3_162;
  private static final double IN_SIGHT = 8_000;

  /** The squared cosine of 45°, a hair less so that rounding keeps exactly 45° inside. */
  private static final double VIEW_CONE = 0.5 - 1e-12;

  private ViewPriority() {}

  /** Returns the default rank: priority, times the wait, times a factor for view and distance. */
  public static double of(ActorState actor, NetViewer viewer, double secondsWaited) {
    return actor.settings().priority() * secondsWaited * factor(actor, viewer);
  }

  /** Returns an actor's rank at a connection, the highest over its viewers and never negative. */
  public static double at(Connection connection, ActorState actor, double secondsWaited) {
    List<? extends NetViewer> viewers = connection.viewers();
    double highest = viewers.isEmpty() ? actor.settings().priority() * secondsWaited : 0;
    for (int i = 0; i < viewers.size(); i++) {
      highest = Math.max(highest, ask(actor, viewers.get(i), secondsWaited));
    }
    return highest;
  }

  /** Returns the rank that the actor's class gives it, or the default if that fails. */
  private static double ask(ActorState actor, NetViewer viewer, double secondsWaited) {
    if (actor.overrides(Hook.PRIORITY) && actor.object() instanceof Actor handle) {
      try {
        double rank = NetObjectAccess.BRIDGE.netPriorityFor(handle, viewer, secondsWaited);
        if (!Double.isNaN(rank)) {
          return rank;
        }
        throw new IllegalStateException(
            "It returned NaN, so the default priority is used. Look for a division by zero.");
      } catch (Throwable error) {
        Lifecycle.report(actor, "netPriorityFor", error);
      }
    }
    return of(actor, viewer, secondsWaited);
  }

  private static double factor(ActorState actor, NetViewer viewer) {
    ActorState target = ActorState.of(viewer.viewTarget());
    if (actor == target || actor.linked(Link.INSTIGATOR) == target) {
      return 4;
    }
    Movement place = actor.movement();
    Vec3 eye = viewer.location();
    Vec3 direction = viewer.direction();
    double dx = place.x() - eye.x();
    double dy = place.y() - eye.y();
    double dz = place.z() - eye.z();
    double squared = dx * dx + dy * dy + dz * dz;
    double distance = Math.sqrt(squared);
    double ahead = dx * direction.x() + dy * direction.y() + dz * direction.z();
    double scale = actor.cullDistance() / World.DEFAULT_CULL_DISTANCE;
    if (ahead < 0) {
      if (distance > NEAR * scale) {
        return 0.2;
      }
      return distance > CLOSE * scale ? 0.4 : 1;
    }
    if (distance < IN_SIGHT * scale && ahead * ahead >= VIEW_CONE * squared) {
      return 2;
    }
    return distance > MIDDLE * scale ? 0.4 : 1;
  }
}
