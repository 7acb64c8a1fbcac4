package dev.replication.internal.replay;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.MalformedDataException;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds, checks and inflates the chunks of a recording. */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer here wraps a whole array.
public final class ReplayFile {
  /** As in PNG, it shows up a transfer that took the file for text. */
  static final byte[] SIGNATURE = {(byte) 0x89, 'R', 'P', 'L', '\r', '\n', 0x1a, '\n'};

  static final int VERSION = 2;
  static final int START_BYTES = SIGNATURE.length + Integer.BYTES;

  private static final Logger LOG = LoggerFactory.getLogger(ReplayFile.class);
  private static final int SCAN_BYTES = 1_024;

  private final ChannelReader channel;
  private final String name;
  private final long size;
  private final Catalog catalog;
  private final @Nullable Chunk first;
  private final long endNanos;

  private ReplayFile(ChannelReader channel, String name) throws IOException {
    this.channel = channel;
    this.name = name;
    size = channel.size();
    int version = readVersion();
    Chunk types = at(START_BYTES);
    if (types == null) {
      throw endsTooSoon();
    }
    try {
      catalog = Catalog.read(content(types), version);
    } catch (MalformedDataException malformed) {
      throw damaged(types.offset(), malformed.getMessage());
    }
    first = at(types.end());
    endNanos =
        first == null
            ? 0
            : Math.max(first.timeNanos(), lastUntil(Long.MAX_VALUE, first).timeNanos());
  }

  /** Opens a file. */
  public static ReplayFile open(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new NoSuchFileException(
          file.toString(), null, "there is no such file. Check the recording's path.");
    }
    return open(new ChannelReader(Files.newByteChannel(file), file), file.toString());
  }

  /** Opens a channel, and closes it if that fails. */
  public static ReplayFile open(SeekableByteChannel channel, String name) throws IOException {
    return open(new ChannelReader(channel, null), name);
  }

  private static ReplayFile open(ChannelReader channel, String name) throws IOException {
    try {
      return new ReplayFile(channel, name);
    } catch (IOException | RuntimeException error) {
      channel.close();
      throw error;
    }
  }

  /** Returns the server's time at the first frame. */
  public long startNanos() {
    return first == null ? 0 : first.timeNanos();
  }

  /** Returns the server's time at the last frame before the end or the cut. */
  public long endNanos() {
    return endNanos;
  }

  /** Closes the file. */
  public void close() {
    try {
      channel.close();
    } catch (IOException error) {
      LOG.debug("{} could not be closed; it was only read, so nothing is lost.", name, error);
    }
  }

  boolean isOpen() {
    return channel.isOpen();
  }

  Catalog catalog() {
    return catalog;
  }

  /** Finds the last keyframe at or before a time; null if nothing was recorded. */
  @Nullable Chunk keyframeFor(long timeNanos) throws IOException {
    if (first == null) {
      return null;
    }
    Chunk best = lastUntil(timeNanos, first);
    Chunk keyframe = at(best.keyframeOffset());
    if (keyframe == null || keyframe.kind() != Chunk.KEYFRAME) {
      throw damaged(best.offset(), "its keyframe is missing");
    }
    return keyframe;
  }

  /** Returns the chunk that must start at an offset, or null at the end or the cut. */
  @Nullable Chunk at(long offset) throws IOException {
    if (size - offset < Chunk.HEADER_BYTES) {
      return null;
    }
    ByteBuffer header = read(offset, Chunk.HEADER_BYTES);
    Chunk chunk = Chunk.parse(header, 0, offset);
    if (chunk != null) {
      return chunk.end() <= size ? chunk : null;
    }
    // After a power cut, some file systems leave zeros where the last writes should be.
    if (Arrays.equals(header.array(), new byte[Chunk.HEADER_BYTES])
        && firstBetween(offset, size) == null) {
      return null;
    }
    throw damaged(offset, "a chunk's header does not match its checksum");
  }

  BitReader content(Chunk chunk) throws IOException {
    byte[] deflated = read(chunk.offset() + Chunk.HEADER_BYTES, chunk.length()).array();
    if (Chunk.checksumOf(deflated) != chunk.checksum()) {
      throw damaged(chunk.offset(), "a chunk does not match its checksum");
    }
    try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(deflated))) {
      return new BitReader(in.readNBytes(Chunk.MAX_CONTENT_BYTES));
    } catch (IOException notDeflated) {
      throw damaged(chunk.offset(), "a chunk cannot be inflated");
    }
  }

  IOException damaged(long offset, @Nullable String problem) {
    return new IOException(
        name + " is damaged at byte " + offset + ": " + problem + ". Get an intact copy.");
  }

  private int readVersion() throws IOException {
    ByteBuffer start = read(0, (int) Math.min(size, START_BYTES));
    int length = Math.min(start.capacity(), SIGNATURE.length);
    if (!Arrays.equals(start.array(), 0, length, SIGNATURE, 0, length)) {
      throw new IOException(
          name
              + " is not a recording, or was changed by a tool for text. Open an exact copy of a"
              + " file that NetServer.record wrote.");
    }
    if (size < START_BYTES) {
      throw endsTooSoon();
    }
    int version = start.getInt(SIGNATURE.length);
    if (version < 1 || version > VERSION) {
      throw new IOException(
          ("%s is a recording of format %d, and this library reads formats 1 to %d. Play it with a"
                  + " newer release.")
              .formatted(name, Integer.toUnsignedLong(version), VERSION));
    }
    return version;
  }

  private IOException endsTooSoon() {
    return new IOException(
        name + " ends after " + size + " bytes, before anything was recorded. Get a whole copy.");
  }

  /** Finds the last chunk at or before a time by bisection, or else returns {@code known}. */
  private Chunk lastUntil(long timeNanos, Chunk known) throws IOException {
    Chunk last = known;
    for (long limit = size; last.end() < limit; ) {
      long middle = (last.end() + limit) >>> 1;
      Chunk found = firstBetween(middle, limit);
      if (found != null && found.timeNanos() <= timeNanos) {
        last = found;
      } else {
        limit = middle;
      }
    }
    return last;
  }

  /** Returns the first whole chunk that starts in a range, or null. */
  private @Nullable Chunk firstBetween(long from, long limit) throws IOException {
    long end = Math.min(limit, size - Chunk.HEADER_BYTES + 1);
    for (long offset = from; offset < end; offset += SCAN_BYTES) {
      int places = (int) Math.min(SCAN_BYTES, end - offset);
      ByteBuffer bytes = read(offset, places + Chunk.HEADER_BYTES - 1);
      for (int i = 0; i < places; i++) {
        Chunk chunk = Chunk.parse(bytes, i, offset + i);
        if (chunk != null) {
          return chunk.end() <= size ? chunk : null;
        }
      }
    }
    return null;
  }

  private ByteBuffer read(long offset, int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    if (!channel.fill(bytes, offset)) {
      throw new EOFException(name + " has shrunk since it was opened. Open it again.");
    }
    return bytes;
  }
}
