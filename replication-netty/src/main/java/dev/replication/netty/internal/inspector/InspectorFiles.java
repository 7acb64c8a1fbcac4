package dev.replication.netty.internal.inspector;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The inspector's page and what it loads. Nothing else in the jar can be asked for. */
final class InspectorFiles {
  private static final List<String> SCRIPTS =
      List.of(
          "inspector.js", "actors.js", "chart.js", "costs.js", "map.js", "page.js", "snapshot.js");

  private final Map<String, Reply> byPath = new HashMap<>();

  InspectorFiles() {
    byPath.put("/", load("inspector.html", "text/html; charset=utf-8"));
    byPath.put("/inspector.css", load("inspector.css", "text/css; charset=utf-8"));
    SCRIPTS.forEach(name -> byPath.put("/" + name, load(name, "text/javascript; charset=utf-8")));
  }

  @Nullable Reply find(String path) {
    return byPath.get(path);
  }

  private static Reply load(String name, String type) {
    try (InputStream in = InspectorFiles.class.getResourceAsStream(name)) {
      if (in == null) {
        throw new IllegalStateException(
            "The inspector's "
                + name
                + " is missing. If the jar is shrunk or repackaged, keep the resources under dev/replication/netty.");
      }
      return Reply.ok(type, in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read the inspector's " + name + ".", e);
    }
  }
}
