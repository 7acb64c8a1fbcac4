package dev.replication.internal.client;

import dev.replication.Actor;
import dev.replication.EndPlayReason;
import dev.replication.NetClient;
import dev.replication.PlayerController;
import dev.replication.internal.layout.RpcMethod;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Lifecycle;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.WorldListener;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Follows a client's replicas as they come and go, and knows which are its own controllers. */
final class LocalPlayers implements WorldListener {
  private final ClientCore client;
  private final NetClient.Listener listener;
  private final List<PlayerController> controllers = new ArrayList<>(1);
  private final Set<ActorState> appeared = new HashSet<>();
  private final List<ActorState> ended = new ArrayList<>();
  private boolean announcedConnected;

  LocalPlayers(ClientCore client, NetClient.Listener listener) {
    this.client = client;
    this.listener = listener;
  }

  List<PlayerController> controllers() {
    return controllers;
  }

  /** Tells the listener of a replica that has begun play. */
  void begun(ActorState state) {
    if (state.object() instanceof Actor actor && !state.isEnded()) {
      appeared.add(state);
      client.guard(
          "NetClient.Listener.actorAppeared", () -> listener.actorAppeared(client.handle(), actor));
    }
  }

  /** Tells the listener, once, that the first controller and all that came with it have begun. */
  void settled() {
    if (!announcedConnected && !controllers.isEmpty()) {
      announcedConnected = true;
      client.guard("NetClient.Listener.connected", () -> listener.connected(client.handle()));
    }
  }

  boolean hasConnected() {
    return announcedConnected;
  }

  void retireEnded() {
    ended.forEach(Lifecycle::retire);
    ended.clear();
  }

  @Override
  public void spawned(ActorState actor) {
    // A server sends a controller to no one but its own player.
    if (actor.isProxy() && actor.object() instanceof PlayerController controller) {
      controllers.add(controller);
    }
  }

  @Override
  public void ended(ObjectState object, EndPlayReason reason) {
    client.mirrors.ended(object);
    if (object instanceof ActorState state) {
      ended.add(state);
      controllers.removeIf(controller -> controller == state.object());
      if (appeared.remove(state) && state.object() instanceof Actor actor) {
        client.guard(
            "NetClient.Listener.actorLeft",
            () -> listener.actorLeft(client.handle(), actor, reason));
      }
    }
  }

  @Override
  public boolean call(
      ObjectState target,
      RpcMethod method,
      @Nullable Object[] arguments,
      @Nullable CompletableFuture<@Nullable Object> answer) {
    return client.calls.call(target, method, arguments, answer);
  }
}
