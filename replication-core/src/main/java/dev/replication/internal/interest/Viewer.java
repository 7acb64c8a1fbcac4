package dev.replication.internal.interest;

import dev.replication.Actor;
import dev.replication.NetConnection;
import dev.replication.NetViewer;
import dev.replication.PlayerController;
import dev.replication.ReplicationGraph;
import dev.replication.Rotator;
import dev.replication.Vec3;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Hook;
import dev.replication.internal.world.Lifecycle;
import dev.replication.internal.world.Movement;
import dev.replication.internal.world.NetObjectAccess;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One player's point of view, sampled once per flush. */
final class Viewer implements NetViewer {
  final ConnectionView view;
  final ActorState player;
  ActorState target;
  final Point eye = new Point();

  /** Where its target is, or null if the game says where it looks from. */
  private @Nullable Movement followed;

  private final List<ActorState> addedInOrder = new ArrayList<>();
  private final Set<ActorState> added = Collections.newSetFromMap(new IdentityHashMap<>(2));
  private final Consumer<Actor> candidates = this::add;

  // Most flushes need neither of these, so they are worked out on demand.
  private @Nullable Vec3 location;
  private Vec3 direction = Rotator.ZERO.direction();
  private Rotator directionSource = Rotator.ZERO;
  private boolean directionIsCurrent;

  Viewer(ConnectionView view, ActorState player) {
    this.view = view;
    this.player = player;
    target = player.viewTarget();
    eye.set(target.movement());
  }

  /** Takes up the player's view target, which changes only together with the connection's view. */
  void aim() {
    target = player.viewTarget();
    followed = player.overrides(Hook.VIEW_LOCATION) ? null : target.movement();
  }

  /** Samples the point of view. */
  void look() {
    directionIsCurrent = false;
    if (followed != null) {
      eye.set(followed);
      location = null;
      return;
    }
    try {
      Vec3 chosen = requireFinite(NetObjectAccess.BRIDGE.viewLocation(controller()));
      eye.set(chosen.x(), chosen.y(), chosen.z());
      location = chosen;
    } catch (Throwable error) {
      Lifecycle.report(player, "viewLocation", error);
    }
  }

  /** Asks the graph, and has all judged that it adds now or added the last time. */
  void gather(ReplicationGraph graph) {
    for (int i = 0; i < addedInOrder.size(); i++) {
      view.ask(addedInOrder.get(i));
    }
    addedInOrder.clear();
    added.clear();
    try {
      graph.gather(this, candidates);
    } catch (Throwable error) {
      player.requireWorld().errors().report(player.object(), "ReplicationGraph.gather", error);
    }
  }

  boolean graphAdds(ActorState actor) {
    return !added.isEmpty() && added.contains(actor);
  }

  @Override
  public NetConnection connection() {
    return view.connection.handle();
  }

  @Override
  public PlayerController controller() {
    return (PlayerController) player.object();
  }

  @Override
  public Actor viewTarget() {
    return (Actor) target.object();
  }

  @Override
  public Vec3 location() {
    if (location == null) {
      location = new Vec3(eye.x, eye.y, eye.z);
    }
    return location;
  }

  @Override
  public Vec3 direction() {
    if (!directionIsCurrent) {
      directionIsCurrent = true;
      Rotator rotation = target.movement().rotation();
      if (player.overrides(Hook.VIEW_DIRECTION)) {
        askDirection();
      } else if (!rotation.equals(directionSource)) {
        directionSource = rotation;
        direction = rotation.direction();
      }
    }
    return direction;
  }

  private void askDirection() {
    try {
      Vec3 chosen = requireFinite(NetObjectAccess.BRIDGE.viewDirection(controller()));
      double length = chosen.length();
      if (length > 0) {
        direction = chosen.times(1 / length);
      }
    } catch (Throwable error) {
      Lifecycle.report(player, "viewDirection", error);
    }
  }

  private void add(@Nullable Actor candidate) {
    ActorState actor = ActorState.ofNullable(candidate);
    if (actor != null && actor.world() == player.world() && added.add(actor)) {
      addedInOrder.add(actor);
      view.ask(actor);
    }
  }

  private static Vec3 requireFinite(@Nullable Vec3 v) {
    if (v == null
        || !Double.isFinite(v.x())
        || !Double.isFinite(v.y())
        || !Double.isFinite(v.z())) {
      throw new IllegalStateException(
          "It must return a finite vector, but returned "
              + v
              + ", so the last good one is used."
              + " Look for a division by zero.");
    }
    return v;
  }
}
