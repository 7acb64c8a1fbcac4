package dev.replication.internal.world;

import dev.replication.Actor;
import dev.replication.EndPlayReason;
import dev.replication.NetObject;
import dev.replication.NetRole;
import dev.replication.NetViewer;
import dev.replication.PlayerController;
import dev.replication.Vec3;
import dev.replication.internal.support.Internals;

/** The one bridge from the internals to what {@link NetObject} keeps private or protected. */
public interface NetObjectAccess {

  /** The bridge. */
  NetObjectAccess BRIDGE = (NetObjectAccess) Internals.field(NetObject.class, "NET_BRIDGE").get();

  /** Returns the state behind a handle. */
  ObjectState stateOf(NetObject object);

  /** Runs the hook. */
  void beginPlay(NetObject object);

  /** Runs the hook. */
  void endPlay(NetObject object, EndPlayReason reason);

  /** Runs the hook. */
  void preReplication(NetObject object);

  /** Asks the hook. */
  boolean isNetRelevantFor(Actor actor, NetViewer viewer);

  /** Asks the hook. */
  boolean isDormantFor(Actor actor, NetViewer viewer);

  /** Asks the hook. */
  double netPriorityFor(Actor actor, NetViewer viewer, double secondsWaited);

  /** Runs the hook. */
  void onRepMovement(Actor actor);

  /** Runs the hook. */
  void onOwnerChanged(Actor actor);

  /** Runs the hook. */
  void onNetRoleChanged(Actor actor, NetRole old);

  /** Asks the hook. */
  Vec3 viewLocation(PlayerController controller);

  /** Asks the hook. */
  Vec3 viewDirection(PlayerController controller);
}
