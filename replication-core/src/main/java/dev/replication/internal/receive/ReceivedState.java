package dev.replication.internal.receive;

import dev.replication.internal.layout.ReceivedFields;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.ObjectState;

/** Shows a later stage what a client last received, whatever the game has written since. */
public final class ReceivedState {
  /** Hears of each state that is the newest of its actor, before the game's objects have it. */
  @FunctionalInterface
  public interface Observer {
    /** Takes note of a state; {@code first} if it opens a slot. */
    void updated(ActorState actor, long tick, boolean first);
  }

  private final Mirrors mirrors;
  private final PayloadReader payloads;
  private long playedFrames;
  private long playedMillis;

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
  public long timeMillis() {
    return playedFrames > 0 ? playedMillis : payloads.timeMillis();
  }

  /** Lets a frame of a replay stand for the payload last read. */
  public void countPlayedFrame(long serverMillis) {
    playedFrames++;
    playedMillis = serverMillis;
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

  /** Returns how often a replica has been teleported. */
  public int teleports(ActorState actor) {
    return mirrorOf(actor).relations.teleports();
  }

  /** Puts a replica back where the server last had it. */
  public void restoreMovement(ActorState actor) {
    mirrorOf(actor).restoreMovement(actor.requireWorld().precision());
  }

  private ActorMirror mirrorOf(ActorState actor) {
    return (ActorMirror) mirrors.of(actor);
  }
}
