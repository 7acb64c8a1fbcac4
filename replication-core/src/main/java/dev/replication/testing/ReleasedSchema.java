package dev.replication.testing;

import dev.replication.NetTypes;
import dev.replication.TypeDifference;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.layout.RepLayoutCache;
import dev.replication.internal.layout.match.Differences;
import dev.replication.internal.layout.schema.Schema;
import dev.replication.internal.layout.schema.SchemaFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;

/**
 * The types of a build that players have, kept in a file so that a test can tell what today's
 * changes would do to them.
 *
 * <pre>{@code
 * ReleasedSchema.write(Game.TYPES, Path.of("releases/1.0.schema"));   // once, at the release
 *
 * List<TypeDifference> changes =
 *     ReleasedSchema.read(Path.of("releases/1.0.schema")).differencesFrom(Game.TYPES);
 * }</pre>
 */
public final class ReleasedSchema {
  /** Ends with the format's number. The line ends show a file that was converted as text. */
  private static final byte[] SIGNATURE = {(byte) 0x89, 'R', 'S', 'C', '\r', '\n', 0, '\n', 1};

  private final Schema schema;

  private ReleasedSchema(Schema schema) {
    this.schema = schema;
  }

  /**
   * Keeps a build's types in a new binary file, and makes its folder if need be.
   *
   * @throws FileAlreadyExistsException if the file exists, which is left alone
   */
  public static void write(NetTypes types, Path file) throws IOException {
    byte[] bytes = RepLayoutCache.of(types).describe();
    Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
    try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW)) {
      out.write(SIGNATURE);
      out.write(bytes);
    } catch (FileAlreadyExistsException taken) {
      throw new FileAlreadyExistsException(
          file.toString(), null, "a released schema is never replaced. Give each release a file.");
    }
  }

  /**
   * Reads what {@link #write} wrote.
   *
   * @throws IOException if the file cannot be read, or is no such file or a damaged one
   */
  public static ReleasedSchema read(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      if (!Arrays.equals(in.readNBytes(SIGNATURE.length), SIGNATURE)) {
        throw new MalformedDataException("it does not start like one that this library writes");
      }
      return new ReleasedSchema(SchemaFormat.read(in.readNBytes(SchemaFormat.MAX_BYTES + 1)));
    } catch (MalformedDataException damaged) {
      throw new IOException(
          "%s is no released schema: %s. Write it with ReleasedSchema.write, and keep it as a binary file."
              .formatted(file, damaged.getMessage()),
          damaged);
    }
  }

  /**
   * Returns what {@code NetClient.typeDifferences()} would list on a client of this release that
   * joined a server with these types.
   */
  public List<TypeDifference> differencesFrom(NetTypes server) {
    return Differences.list(schema, RepLayoutCache.of(server).schema());
  }
}
