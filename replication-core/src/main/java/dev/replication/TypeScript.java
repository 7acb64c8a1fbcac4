package dev.replication;

import dev.replication.internal.layout.RepLayoutCache;
import dev.replication.internal.layout.schema.Declarations;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Describes a game's classes to TypeScript, for the JavaScript client. The client needs none of it
 * to run.
 *
 * <pre>{@code
 * TypeScript.write(Game.TYPES, Path.of("web/game.d.ts"));
 * }</pre>
 *
 * <p>The file imports from the package {@code replication-client}, and exports {@code Classes} for
 * {@code connect<Classes>(url)}.
 */
public final class TypeScript {
  private TypeScript() {}

  /**
   * Writes the declarations, and makes the folder if need be.
   *
   * @throws IOException also if the file exists and is none that this method wrote
   */
  public static void write(NetTypes types, Path file) throws IOException {
    String text = Declarations.of(RepLayoutCache.of(types).schema());
    if (Files.exists(file)
        && Files.size(file) > 0
        && !Files.readString(file, StandardCharsets.ISO_8859_1).contains(Declarations.NOTICE)) {
      throw new IOException(
          file
              + " was not written by TypeScript.write, so it is not replaced. Choose another name.");
    }
    Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
    Files.writeString(file, text);
  }
}
