package dev.replication.internal.interest;

import dev.replication.Actor;
import dev.replication.NetConnection;
import dev.replication.NetViewer;
import dev.replication.PlayerController;
import dev.replication.Vec3;
import dev.replication.internal.world.ActorState;

/** What a veto sees of a recording: a spectator who stands at the actor, and is no player. */
record RecordingViewer(ActorState actor) implements NetViewer {
  /** Ends a veto that asks who is looking. It has no stack trace, as it may come in each flush. */
  static final class NoPlayer extends IllegalStateException {
    private static final long serialVersionUID = 1;

    NoPlayer() {
      super("A recording is no player. Check viewer.isRecording() first.");
    }

    @Override
    public synchronized Throwable fillInStackTrace() {
      return this;
    }
  }

  @Override
  public boolean isRecording() {
    return true;
  }

  @Override
  public NetConnection connection() {
    throw new NoPlayer();
  }

  @Override
  public PlayerController controller() {
    throw new NoPlayer();
  }

  @Override
  public Actor viewTarget() {
    throw new NoPlayer();
  }

  @Override
  public Vec3 location() {
    return actor.movement().location();
  }

  @Override
  public Vec3 direction() {
    return actor.movement().rotation().direction();
  }
}
