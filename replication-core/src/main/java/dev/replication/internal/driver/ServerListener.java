package dev.replication.internal.driver;

import dev.replication.EndPlayReason;
import dev.replication.internal.channel.BunchCache;
import dev.replication.internal.interest.Interest;
import dev.replication.internal.layout.RpcMethod;
import dev.replication.internal.rpc.ServerCalls;
import dev.replication.internal.state.ActorState;
import dev.replication.internal.state.Audience;
import dev.replication.internal.state.Movement;
import dev.replication.internal.state.ObjectState;
import dev.replication.internal.state.WorldListener;
import org.jspecify.annotations.Nullable;

/** Passes what the game does to its objects on to the server's stages. */
record ServerListener(
    Interest interest, BunchCache bunches, ServerCalls calls, Departures departures)
    implements WorldListener {
  @Override
  public void spawned(ActorState actor) {
    interest.spawned(actor);
  }

  @Override
  public void departed(ActorState actor) {
    departures.add(actor);
    Audience audience = actor.isController() ? actor.owningAudience() : null;
    if (audience != null && audience.players().stream().allMatch(ActorState::isEnded)) {
      audience.connection().kick(Departures.CONTROLLER_DESTROYED.message());
    }
  }

  @Override
  public void ended(ObjectState object, EndPlayReason reason) {
    ActorState root = object.root();
    if (root != null && root != object && root.level() != null && !root.isEnded()) {
      departures.add(object);
    }
  }

  @Override
  public void moved(int actorIndex, Movement place) {
    interest.moved(actorIndex, place);
  }

  @Override
  public void strayed(int actorIndex) {
    interest.strayed(actorIndex);
  }

  @Override
  public double leeway(int actorIndex, Movement place) {
    return interest.leeway(actorIndex, place);
  }

  @Override
  public void relevancyChanged(ActorState actor) {
    interest.relevancyChanged(actor);
  }

  @Override
  public void scheduleChanged(ActorState actor) {
    interest.scheduleChanged(actor);
  }

  @Override
  public void dirty(ActorState actor) {
    interest.dirty(actor);
  }

  @Override
  public void dueNow(ActorState actor) {
    bunches.forget(actor); // They follow its components as they are, compared or not.
    interest.dueNow(actor);
  }

  @Override
  public void viewChanged(Audience audience) {
    interest.viewChanged(audience);
  }

  @Override
  public boolean call(ObjectState target, RpcMethod method, @Nullable Object[] arguments) {
    return calls.call(target, method, arguments);
  }
}
