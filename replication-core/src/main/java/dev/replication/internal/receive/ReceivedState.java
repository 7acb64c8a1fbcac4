package dev.replication.internal.receive;

import dev.replication.internal.layout.ReceivedFields;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.ComponentState;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.Relations;
import dev.replication.internal.world.World;
import org.jspecify.annotations.Nullable;

/** Shows a later stage what a client last received, whatever the game has written since. */
public final class ReceivedState {
  /** Hears of each state that is the newest of its actor, before the game's objects have it. */
  public interface Observer {
    /** Takes note of a state; {@code first} if it opens a slot. */
    void updated(ActorState actor, long tick, boolean first);

    /** Returns the actor that this client spawned ahead of one that is arriving, or null. */
    @Nullable ActorState claim(Relations.Origin origin, RepLayout layout);
  }

  private final Mirrors mirrors;
  private final PayloadReader payloads;
  private long playedFrames;
  private long playedNanos;

  /** Makes the view of one client. */
  public ReceivedState(Mirrors mirrors, PayloadReader payloads) {
    this.mirrors = mirrors;
    this.payloads = payloads;
  }

  /** Returns the server's tick in the payload last read. */
  public long tick() {
    return playedFrames > 0 ? playedFrames : payloads.tick();
  }

  /** Returns the server's time in the payload last read. */
  public long timeNanos() {
    return playedFrames > 0 ? playedNanos : payloads.timeNanos();
  }

  /** Lets a frame of a replay stand for the payload last read. */
  public void countPlayedFrame(long serverNanos) {
    playedFrames++;
    playedNanos = serverNanos;
  }

  /** Returns the fields of a replica or one of its components. */
  public ReceivedFields fields(ObjectState object) {
    return mirrors.of(object).fields;
  }

  /** Returns whether a replica has had any movement, which one of a level may not. */
  public boolean hasMovement(ActorState actor) {
    return mirrorOf(actor).hasMovement;
  }

  /** Returns the nine words of a replica's movement, for reading. */
  public long[] movement(ActorState actor) {
    return mirrorOf(actor).movement;
  }

  /** Returns whether a condition keeps a replica's movement from this client. */
  public boolean isMovementWithheld(ActorState actor) {
    return mirrorOf(actor).movementWithheld;
  }

  /** Returns what a replica's movement is relative to, or null. */
  public Relations.@Nullable Base base(ActorState actor) {
    return mirrorOf(actor).base;
  }

  /** Returns a replica's relations. */
  public Relations relations(ActorState actor) {
    return mirrorOf(actor).relations;
  }

  /** Returns how often an actor has been teleported, or 0 if it is not the server's. */
  public int teleports(ActorState actor) {
    return isServers(actor) ? relations(actor).teleports() : 0;
  }

  /** Puts a replica and its components back as the server last had them. */
  public void restore(ActorState actor) {
    if (!isServers(actor)) {
      return;
    }
    World world = actor.requireWorld();
    fields(actor).undoLocalWrites(world.freezer());
    for (ComponentState component : actor.allComponents()) {
      if (component.layout() != null && component.guid() > 0) {
        fields(component).undoLocalWrites(world.freezer());
      }
    }
    if (hasMovement(actor)) {
      mirrorOf(actor).restoreMovement(world.precision());
    }
  }

  /** Begins a replica that the server has yet to spawn, after {@code prepare} has seen to it. */
  public void spawnAhead(ActorState actor, Runnable prepare) {
    mirrors.spawnAhead(actor, prepare);
  }

  private static boolean isServers(ActorState actor) {
    return actor.isProxy() && !actor.isEnded() && actor.guid() > 0 && actor.layout() != null;
  }

  private ActorMirror mirrorOf(ActorState actor) {
    return (ActorMirror) mirrors.of(actor);
  }
}
