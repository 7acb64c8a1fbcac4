package dev.replication.internal.driver;

import dev.replication.Disconnect;
import dev.replication.NetClient;
import dev.replication.internal.replay.Playback;
import dev.replication.internal.support.PeerText;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Gives a playback what it needs from its client. */
record ReplayHost(ClientCore client, NetClient.Listener listener, LocalPlayers players)
    implements Playback.Host {
  @Override
  public CompletableFuture<?> loadMap(String map) {
    CompletableFuture<Void> loaded = new CompletableFuture<>();
    try {
      CompletionStage<?> stage = listener.loadMap(client.handle(), map);
      CompletionStage<?> loading = stage != null ? stage : CompletableFuture.completedFuture(null);
      CompletionStage<?> unused =
          loading.whenComplete(
              (value, error) -> {
                if (error == null) {
                  loaded.complete(null);
                } else {
                  client.execute(() -> failed(map, error));
                }
              });
    } catch (Throwable error) {
      failed(map, error);
    }
    return loaded;
  }

  @Override
  public void retireEnded() {
    players.retireEnded();
  }

  private void failed(String map, Throwable error) {
    client.world.errors().report(null, "NetClient.Listener.loadMap", error);
    client.end(
        new Disconnect(
            Disconnect.Cause.CLOSED,
            "The client could not load the map \"" + PeerText.escape(map) + "\"."));
  }
}
