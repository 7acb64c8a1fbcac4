package dev.replication.internal.client;

import dev.replication.internal.replay.Playback;
import java.util.concurrent.CompletableFuture;

/** Gives a playback what it needs from its client. */
record ReplayHost(MapLoader maps, LocalPlayers players) implements Playback.Host {
  @Override
  public CompletableFuture<?> loadMap(String map) {
    CompletableFuture<Void> loaded = new CompletableFuture<>();
    maps.load(map, () -> loaded.complete(null));
    return loaded;
  }

  @Override
  public void retireEnded() {
    players.retireEnded();
  }
}
