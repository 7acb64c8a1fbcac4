package dev.replication.internal.client;

import dev.replication.Disconnect;
import dev.replication.NetClient;
import dev.replication.internal.support.PeerText;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Asks the game to load a map, for a server or a replay, and ends the client if that fails. */
record MapLoader(ClientCore client, NetClient.Listener listener) {
  /** Starts a load. If it succeeds, {@code loaded} runs on whichever thread finished it. */
  void load(String map, Runnable loaded) {
    try {
      CompletionStage<?> stage = listener.loadMap(client.handle(), map);
      CompletionStage<?> loading = stage != null ? stage : CompletableFuture.completedFuture(null);
      CompletionStage<?> unused =
          loading.whenComplete(
              (value, error) -> {
                if (error == null) {
                  loaded.run();
                } else {
                  client.execute(() -> failed(map, error));
                }
              });
    } catch (Throwable error) {
      failed(map, error);
    }
  }

  private void failed(String map, Throwable error) {
    client.world.errors().report(null, "NetClient.Listener.loadMap", error);
    client.giveUp(
        new Disconnect(
            Disconnect.Cause.CLOSED,
            "The client could not load the map \"" + PeerText.escape(map) + "\"."));
  }
}
