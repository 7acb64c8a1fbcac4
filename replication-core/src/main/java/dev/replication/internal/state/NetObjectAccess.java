package dev.replication.internal.state;

import dev.replication.Actor;
import dev.replication.EndPlayReason;
import dev.replication.NetObject;
import dev.replication.NetRole;
import dev.replication.NetViewer;
import dev.replication.PlayerController;
import dev.replication.Vec3;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The one bridge from the internals to what {@link NetObject} keeps private or protected. */
public abstract class NetObjectAccess {
  private static @Nullable NetObjectAccess installed;

  /** For the one subclass. */
  protected NetObjectAccess() {}

  /** Called by {@link NetObject}'s static initializer, so before any object exists. */
  public static void install(NetObjectAccess access) {
    if (installed == null) {
      installed = access;
    }
  }

  /** Returns the bridge. */
  public static NetObjectAccess get() {
    return Objects.requireNonNull(installed);
  }

  /** Returns the state behind a handle. */
  public abstract ObjectState stateOf(NetObject object);

  /** Tells an actor where its location lives: in a row of {@code places}, or else in its state. */
  public abstract void rehouse(Actor actor, @Nullable Places places, int row);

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
