package dev.replication.examples.arena;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.replication.netty.BrowserTransport;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.util.Objects;

/** The port on which a browser gets the arena's page, and then plays. */
final class ArenaPage {
  private ArenaPage() {}

  static BrowserTransport serve(InetSocketAddress address) throws IOException {
    return BrowserTransport.builder()
        .serve("/", "text/html", read("index.html"))
        .serve("/arena.js", "text/javascript", read("arena.js"))
        .serve("/scene.js", "text/javascript", read("scene.js"))
        .serve("/level.json", "application/json", level().getBytes(UTF_8))
        .bind(address);
  }

  /** What every end knows of the level, and so is never replicated. */
  private static String level() {
    String walls =
        ArenaMap.WALLS.stream()
            .map(
                it ->
                    "[%s, %s, %s, %s]"
                        .formatted(it.getX(), it.getY(), it.getWidth(), it.getHeight()))
            .collect(joining(", "));
    String chests =
        ArenaMap.newChests().entrySet().stream()
            .map(it -> '"' + it.getKey() + "\": " + describe(it.getValue()))
            .collect(joining(", "));
    return "{\"width\": %s, \"height\": %s, \"walls\": [%s], \"chests\": {%s}}"
        .formatted(ArenaMap.WIDTH, ArenaMap.HEIGHT, walls, chests);
  }

  private static String describe(Chest chest) {
    return "{\"item\": \"%s\", \"location\": {\"x\": %s, \"y\": %s, \"z\": 0}}"
        .formatted(chest.item, chest.location().x(), chest.location().y());
  }

  private static byte[] read(String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(ArenaPage.class.getResourceAsStream(name), name)) {
      return in.readAllBytes();
    }
  }
}
