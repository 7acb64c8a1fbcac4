package dev.replication.internal.world;

import dev.replication.NetCounter;
import dev.replication.NetLimits;
import dev.replication.NetObject;
import dev.replication.internal.layout.value.Freezer;
import dev.replication.internal.layout.value.ValueException;
import dev.replication.internal.support.Log;
import java.util.HashSet;
import java.util.Set;

/** Turns references into guids, and reports clamped values, for one world. */
public final class WorldFreezer implements Freezer {
  private static final Log LOG = new Log(WorldFreezer.class);

  private final World world;
  private final Set<String> clampsLogged = new HashSet<>();
  private final Set<Class<?>> unregisteredReported = new HashSet<>();

  WorldFreezer(World world) {
    this.world = world;
  }

  @Override
  public NetLimits limits() {
    return world.limits();
  }

  @Override
  public long guidOf(Object object) {
    ObjectState state = ObjectState.behind((NetObject) object);
    if (state.world() == world) {
      if (state instanceof ComponentState && state.layout() == null && world.isServer()) {
        reportUnregistered(state);
      }
      return Math.max(0, state.guid());
    }
    if (!world.isServer() || state.isEnded()) {
      return 0;
    }
    throw new ValueException(
        "it refers to a "
            + state.className()
            + " that was never spawned on this server."
            + " Spawn that object first, or clear the reference.");
  }

  @Override
  public void clamped(String member, double value) {
    world.counters().increment(NetCounter.VALUES_CLAMPED);
    if (clampsLogged.add(member)) {
      LOG.warn("{}: {} is out of range and was clamped. Widen the range.", member, value);
    }
  }

  /** Not thrown, because the rest of the value can still travel. */
  private void reportUnregistered(ObjectState component) {
    if (unregisteredReported.add(component.object().getClass())) {
      String problem =
          "a replicated value refers to this component, and reads null on clients because the class"
              + " is not registered. Add %s.class to the NetTypes of both ends.";
      world
          .errors()
          .report(
              component.object(),
              component.className(),
              new IllegalStateException(problem.formatted(component.className())));
    }
  }
}
