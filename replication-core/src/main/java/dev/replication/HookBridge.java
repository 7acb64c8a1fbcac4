package dev.replication;

import dev.replication.internal.world.NetObjectAccess;
import dev.replication.internal.world.ObjectState;

/** Lets the internal packages reach an object's state and its protected hooks. */
final class HookBridge implements NetObjectAccess {
  @Override
  public ObjectState stateOf(NetObject object) {
    return object.netState();
  }

  @Override
  public void beginPlay(NetObject object) {
    object.beginPlay();
  }

  @Override
  public void endPlay(NetObject object, EndPlayReason reason) {
    object.endPlay(reason);
  }

  @Override
  public void preReplication(NetObject object) {
    object.preReplication();
  }

  @Override
  public boolean isNetRelevantFor(Actor actor, NetViewer viewer) {
    return actor.isNetRelevantFor(viewer);
  }

  @Override
  public boolean isDormantFor(Actor actor, NetViewer viewer) {
    return actor.isDormantFor(viewer);
  }

  @Override
  public double netPriorityFor(Actor actor, NetViewer viewer, double secondsWaited) {
    return actor.netPriorityFor(viewer, secondsWaited);
  }

  @Override
  public void onRepMovement(Actor actor) {
    actor.onRepMovement();
  }

  @Override
  public void onOwnerChanged(Actor actor) {
    actor.onOwnerChanged();
  }

  @Override
  public void onNetRoleChanged(Actor actor, NetRole old) {
    actor.onNetRoleChanged(old);
  }

  @Override
  public Vec3 viewLocation(PlayerController controller) {
    return controller.viewLocation();
  }

  @Override
  public Vec3 viewDirection(PlayerController controller) {
    return controller.viewDirection();
  }
}
