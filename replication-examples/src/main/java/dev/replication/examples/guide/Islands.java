package dev.replication.examples.guide;

import dev.replication.NetClient;
import dev.replication.NetServer;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** The game's maps, each of which is one level of the same name. */
final class Islands {
  private Islands() {}

  // snippet: level
  static Map<String, Chest> objectsOf(String island) {
    Chest chest = new Chest();
    chest.setLocation(island.equals("beach") ? 3 : 30, 0, 0);
    return Map.of("chest", chest);
  }

  static class Loader implements NetClient.Listener {
    private String loaded = "";

    @Override
    public CompletionStage<?> loadMap(NetClient client, String map) {
      if (!loaded.isEmpty()) {
        client.unloadLevel(loaded);
      }
      client.loadLevel(map, objectsOf(map));
      loaded = map;
      return CompletableFuture.completedFuture(null);
    }
  }

  // end snippet

  // snippet: travel
  static void sailTo(NetServer server, String island) {
    server.unloadLevel(server.map());
    server.loadLevel(island, objectsOf(island));
    server.changeMap(island);
  }
  // end snippet
}
