package dev.replication.internal.server;

import dev.replication.EndPlayReason;
import dev.replication.internal.interest.Interest;
import dev.replication.internal.layout.RpcMethod;
import dev.replication.internal.rpc.ServerCalls;
import dev.replication.internal.snapshot.Schedule;
import dev.replication.internal.snapshot.Snapshots;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.ComponentState;
import dev.replication.internal.world.Connection;
import dev.replication.internal.world.Movement;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.WorldListener;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Passes what the game does to its objects on to the server's stages. */
record ServerListener(
    Snapshots snapshots,
    Schedule schedule,
    Interest interest,
    ServerCalls calls,
    Departures departures)
    implements WorldListener {
  @Override
  public void spawned(ActorState actor) {
    schedule.scheduleChanged(actor);
    schedule.dueNow(actor);
    interest.relevancyChanged(actor);
  }

  @Override
  public void departed(ActorState actor) {
    departures.add(actor);
    Connection connection = actor.isController() ? actor.owningConnection() : null;
    if (connection != null && connection.players().stream().allMatch(ActorState::isEnded)) {
      connection.handle().kick(Departures.CONTROLLER_DESTROYED.message());
    }
  }

  @Override
  public void ended(ObjectState object, EndPlayReason reason) {
    ActorState root = object.root();
    if (object instanceof ComponentState component && root != null && !root.isEnded()) {
      snapshots.componentRemoved(root, component);
      if (root.level() != null) {
        departures.add(component);
      }
    }
  }

  @Override
  public void moved(int actorIndex, Movement place) {
    interest.moved(actorIndex, place);
  }

  @Override
  public void relevancyChanged(ActorState actor) {
    interest.relevancyChanged(actor);
  }

  @Override
  public void visibilityChanged(ComponentState component) {
    snapshots.visibilityChanged(component);
  }

  @Override
  public void scheduleChanged(ActorState actor) {
    schedule.scheduleChanged(actor);
  }

  @Override
  public void movementChanged(ActorState actor) {
    schedule.movementChanged(actor);
  }

  @Override
  public void dirty(ActorState actor) {
    schedule.dirty(actor);
  }

  @Override
  public void dueNow(ActorState actor) {
    schedule.dueNow(actor);
  }

  @Override
  public void viewChanged(Connection connection) {
    interest.viewChanged(connection);
  }

  @Override
  public boolean call(
      ObjectState target,
      RpcMethod method,
      @Nullable Object[] arguments,
      @Nullable CompletableFuture<@Nullable Object> answer) {
    return calls.call(target, method, arguments, answer);
  }
}
