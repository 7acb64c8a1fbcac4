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
public abstract class NetObjectAccess {
  /** Apart, because the bridge is a subclass, and so is made after this class is. */
  private static final class Holder {
    static final NetObjectAccess BRIDGE =
        (NetObjectAccess) Internals.field(NetObject.class, "NET_BRIDGE").get();
  }

  /** For the one subclass. */
  protected NetObjectAccess() {}

  /** Returns the bridge. */
  public static NetObjectAccess get() {
    return Holder.BRIDGE;
  }

  /** Returns the state behind a handle. */
  public abstract ObjectState stateOf(NetObject object);

  /** Runs the hook. */
  public abstract void beginPlay(NetObject object);

  /** Runs the hook. */
  public abstract void endPlay(NetObject object, EndPlayReason reason);

  /** Runs the hook. */
  public abstract void preReplication(NetObject object);

  /** Asks the hook. */
  public abstract boolean isNetRelevantFor(Actor actor, NetViewer viewer);

  /** Asks the hook. */
  public abstract boolean isDormantFor(Actor actor, NetViewer viewer);

  /** Asks the hook. */
  public abstract double netPriorityFor(Actor actor, NetViewer viewer, double secondsWaited);

  /** Runs the hook. */
  public abstract void onRepMovement(Actor actor);

  /** Runs the hook. */
  public abstract void onOwnerChanged(Actor actor);

  /** Runs the hook. */
  public abstract void onNetRoleChanged(Actor actor, NetRole old);

  /** Asks the hook. */
  public abstract Vec3 viewLocation(PlayerController controller);

  /** Asks the hook. */
  public abstract Vec3 viewDirection(PlayerController controller);
}
