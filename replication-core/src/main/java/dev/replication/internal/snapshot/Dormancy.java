package dev.replication.internal.snapshot;

import dev.replication.Actor;
import dev.replication.NetDormancy;
import dev.replication.NetViewer;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Lifecycle;
import dev.replication.internal.world.NetObjectAccess;
import java.util.List;

/** Says whether an actor sleeps for a connection. */
public final class Dormancy {
  private Dormancy() {}

  /** Returns whether an actor is dormant for all these viewers. A failing hook keeps it awake. */
  public static boolean sleepsFor(ActorState actor, List<? extends NetViewer> viewers) {
    if (actor.settings().dormancy() != NetDormancy.DORMANT_PARTIAL) {
      return !actor.settings().isAwake();
    }
    try {
      for (int i = 0; i < viewers.size(); i++) {
        if (!NetObjectAccess.BRIDGE.isDormantFor((Actor) actor.object(), viewers.get(i))) {
          return false;
        }
      }
      return !viewers.isEmpty();
    } catch (Throwable error) {
      Lifecycle.report(actor, "isDormantFor", error);
      return false;
    }
  }
}
