package dev.replication.netty;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The inspector's page and what it loads. Nothing else in the jar can be asked for. */
final class InspectorFiles {
  private static final String SCRIPT = "text/javascript; charset=utf-8";

  private final Map<String, Reply> byPath =
      Map.of(
          "/", load("inspector.html", "text/html; charset=utf-8"),
          "/inspector.css", load("inspector.css", "text/css; charset=utf-8"),
          "/inspector.js", load("inspector.js", SCRIPT),
          "/map.js", load("map.js", SCRIPT),
          "/chart.js", load("chart.js", SCRIPT));

  @Nullable Reply find(String path) {
    return byPath.get(path);
  }

  private static Reply load(String name, String type) {
    try (InputStream in = InspectorFiles.class.getResourceAsStream(name)) {
      if (in == null) {
        throw new IllegalStateException(
            "The inspector's "
                + name
                + " is missing. If the jar is shrunk or repackaged, keep the resources beside NetInspector.");
      }
      return Reply.ok(type, in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read the inspector's " + name + ".", e);
    }
  }
}
