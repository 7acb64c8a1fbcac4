package dev.replication.netty.internal.browser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Joins the client's modules into one, without comments, so that a page loads it in one request.
 * Each module becomes a function that returns its exports. This is no bundler: it knows only the
 * forms of import and export that the client uses, each at the start of a line.
 */
final class ClientScript {
  private static final Pattern COMMENT = Pattern.compile("(?s:/\\*\\*.*?\\*/)|(?m:^ *//.*$)");
  private static final Pattern INDENT = Pattern.compile("(?m)^\\s+");
  private static final Pattern IMPORT =
      Pattern.compile("(?m)^import (\\{[^}]*}) from \"\\./(\\w+)\\.js\";");
  private static final Pattern EXPORT =
      Pattern.compile("(?m)^export ((?:async function|function|class|const) (\\w+))");

  private final StringBuilder joined = new StringBuilder();
  private final Set<String> added = new HashSet<>();

  private ClientScript() {}

  static Page page() {
    ClientScript script = new ClientScript();
    String entry = script.withImportsAdded("client");
    return new Page("text/javascript", script.joined.append(entry).toString().getBytes(UTF_8));
  }

  private String withImportsAdded(String module) {
    String code = INDENT.matcher(COMMENT.matcher(read(module)).replaceAll("")).replaceAll("");
    IMPORT.matcher(code).results().forEach(found -> add(found.group(2)));
    return IMPORT.matcher(code).replaceAll("const $1 = $2_js;");
  }

  private void add(String module) {
    if (added.add(module)) {
      String code = withImportsAdded(module);
      String names = EXPORT.matcher(code).results().map(it -> it.group(2)).collect(joining(", "));
      joined.append(
          "const %s_js = (() => {\n%sreturn { %s };\n})();\n"
              .formatted(module, EXPORT.matcher(code).replaceAll("$1"), names));
    }
  }

  private static String read(String module) {
    String name = "/dev/replication/netty/client/" + module + ".js";
    try (InputStream in = ClientScript.class.getResourceAsStream(name)) {
      if (in == null) {
        throw new IllegalStateException(
            name
                + " is missing. If the jar is shrunk or repackaged, keep the resources under dev/replication/netty.");
      }
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + name + ".", e);
    }
  }
}
