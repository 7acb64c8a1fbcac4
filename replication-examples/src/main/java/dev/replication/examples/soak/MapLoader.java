package dev.replication.examples.soak;

import dev.replication.NetClient;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** One client's loading of maps, which takes a few frames. */
final class MapLoader implements NetClient.Listener {
  private static final int FRAMES = 7;

  private String map = "";
  private CompletableFuture<Void> loading = CompletableFuture.completedFuture(null);
  private int framesLeft;

  @Override
  public CompletionStage<?> loadMap(NetClient client, String name) {
    loading.complete(null);
    map = name;
    loading = new CompletableFuture<>();
    framesLeft = FRAMES;
    return loading;
  }

  void tick() {
    if (--framesLeft == 0) {
      loading.complete(null);
    }
  }

  boolean has(String name) {
    return map.equals(name) && loading.isDone();
  }
}
