package dev.replication.internal.receive;

import dev.replication.Actor;
import dev.replication.NetRole;
import dev.replication.Vec3;
import dev.replication.internal.layout.value.Resolver;
import dev.replication.internal.wire.View;
import dev.replication.internal.world.ActorFlag;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Bases;
import dev.replication.internal.world.Lifecycle;
import dev.replication.internal.world.Link;
import dev.replication.internal.world.Movement;
import dev.replication.internal.world.MovementPrecision;
import dev.replication.internal.world.NetObjectAccess;
import dev.replication.internal.world.Ownership;
import dev.replication.internal.world.Placement;
import dev.replication.internal.world.Pose;
import dev.replication.internal.world.Relations;
import dev.replication.internal.world.StateLayout;
import dev.replication.internal.world.World;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The mirror of an actor, which also has movement, relations and a role. */
final class ActorMirror extends Mirror {
  private static final int AXES = StateLayout.AXES;

  final ActorState actor;
  final long[] movement = new long[3 * AXES];
  Relations relations = Relations.NONE;
  private boolean relationsChanged;

  /** What {@link #movement} is relative to, and what was last applied of that. */
  Relations.@Nullable Base base;

  private Relations.@Nullable Base appliedBase;
  private @Nullable ActorState appliedCarrier;

  /** One bit for each movement field that was received since the last apply. */
  private int movementReceived;

  boolean hasMovement;
  boolean movementWithheld;
  private boolean movementDiffers;
  private @Nullable ActorState notifiedOwner;
  private @Nullable NetRole notifiedRole;

  ActorMirror(World world, ActorState actor, StateLayout layout) {
    super(world, actor, layout);
    this.actor = actor;
  }

  @Override
  void receiveWords(int field, long[] words) {
    if (!layout.isMovement(field)) {
      super.receiveWords(field, words);
      return;
    }
    movementDiffers |=
        hasMovement && !Arrays.equals(words, 0, AXES, movement, field * AXES, (field + 1) * AXES);
    System.arraycopy(words, 0, movement, field * AXES, AXES);
    movementReceived |= 1 << field;
  }

  void receive(View view) {
    movementWithheld = view.movementWithheld();
    actor.setRole(
        view.autonomous() ? NetRole.AUTONOMOUS_PROXY : NetRole.SIMULATED_PROXY, view.owned());
  }

  void receive(Relations received) {
    relations = received;
    relationsChanged = true;
    if (!movementWithheld || !hasMovement) {
      base = received.base();
    }
  }

  @Override
  void apply(World world, Resolver resolver) {
    super.apply(world, resolver);
    if (!Objects.equals(base, appliedBase) || carrier() != appliedCarrier) {
      restoreMovement(world.precision());
    } else if (movementReceived != 0) {
      applyMovement(world.precision());
    }
    if (relationsChanged || !relations.equals(Relations.NONE)) {
      for (Link link : Link.ALL) {
        long guid = relations.guid(link);
        Ownership.link(
            actor,
            link,
            guid != 0 && resolver.find(guid) instanceof Actor target
                ? ActorState.of(target)
                : null);
      }
      actor.set(ActorFlag.SIMULATES_PHYSICS, relations.simulatesPhysics());
    }
  }

  @Override
  void runNotifies(World world) {
    if (actor.object() instanceof Actor handle) {
      runBuiltInNotifies(handle);
    }
    super.runNotifies(world);
  }

  @Override
  boolean mentionsChanged() {
    boolean changed = super.mentionsChanged() || relationsChanged;
    relationsChanged = false;
    return changed;
  }

  @Override
  void forEachReference(LongConsumer visitor) {
    super.forEachReference(visitor);
    for (Link link : Link.ALL) {
      if (relations.guid(link) != 0) {
        visitor.accept(relations.guid(link));
      }
    }
    if (base != null) {
      visitor.accept(base.guid());
    }
  }

  /** Runs {@code onNetRoleChanged} if the role is not the one that the game last saw. */
  void notifyRole() {
    NetRole old = notifiedRole;
    notifiedRole = actor.role();
    if (old != null && old != notifiedRole && actor.object() instanceof Actor handle) {
      run("onNetRoleChanged", () -> NetObjectAccess.BRIDGE.onNetRoleChanged(handle, old));
    }
  }

  /** Notes that the game has seen the current role, so that the next change is reported. */
  void roleSeen() {
    notifiedRole = actor.role();
  }

  /** Writes the movement last received over whatever the game has set. */
  void restoreMovement(MovementPrecision precision) {
    movementReceived = (1 << (StateLayout.VELOCITY + 1)) - 1;
    if (base == null) {
      Bases.setBase(actor, null);
    }
    applyMovement(precision);
  }

  private void runBuiltInNotifies(Actor handle) {
    if (notifiedRole != actor.role()) {
      notifyRole();
    }
    ActorState owner = actor.linked(Link.OWNER);
    if (owner != notifiedOwner) {
      notifiedOwner = owner;
      run("onOwnerChanged", () -> NetObjectAccess.BRIDGE.onOwnerChanged(handle));
    }
    if (movementDiffers) {
      movementDiffers = false;
      run("onRepMovement", () -> NetObjectAccess.BRIDGE.onRepMovement(handle));
    }
  }

  private void run(String hook, Runnable call) {
    if (actor.isEnded()) {
      return;
    }
    try {
      call.run();
    } catch (Throwable error) {
      Lifecycle.report(actor, hook, error);
    }
  }

  /** Returns this client's copy of the base, or null. */
  private @Nullable ActorState carrier() {
    return base != null
            && actor.requireWorld().objects().find(base.guid()) instanceof ActorState found
        ? found
        : null;
  }

  private void applyMovement(MovementPrecision precision) {
    Movement current = actor.movement();
    List<Object> constructed =
        hasMovement ? null : List.of(current.location(), current.rotation(), current.velocity());
    appliedBase = base;
    appliedCarrier = carrier();
    Pose pose = Pose.restore(precision, movement);
    if (base != null) {
      Pose placed = appliedCarrier == null ? pose.onto(base.anchorPose(precision)) : pose;
      new Placement(appliedCarrier, placed).applyTo(actor);
    }
    if (base == null && (movementReceived & (1 << StateLayout.LOCATION)) != 0) {
      actor.setLocation(pose.location().x(), pose.location().y(), pose.location().z());
    }
    if (base == null && (movementReceived & (1 << StateLayout.ROTATION)) != 0) {
      actor.setRotation(pose.rotation());
    }
    if ((movementReceived & (1 << StateLayout.VELOCITY)) != 0) {
      actor.setVelocity(
          new Vec3(
              precision.velocity().restore(movement[6]),
              precision.velocity().restore(movement[7]),
              precision.velocity().restore(movement[8])));
    }
    if (constructed != null) {
      movementDiffers =
          !constructed.equals(List.of(current.location(), current.rotation(), current.velocity()));
    }
    hasMovement = true;
    movementReceived = 0;
  }
}
