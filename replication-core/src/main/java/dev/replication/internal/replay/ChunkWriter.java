package dev.replication.internal.replay;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.DeflaterOutputStream;

/** Gathers frames into chunks, and puts keyframes between them. Used by the writer's thread. */
final class ChunkWriter {
  private static final long CHUNK_NANOS = 1_000_000_000L;
  private static final int CHUNK_BYTES = 256 * 1_024;
  private static final long KEYFRAME_NANOS = 10 * CHUNK_NANOS;

  /** A short change rebuilds its whole value, so this bounds the copying that a seek does. */
  private static final long KEYFRAME_REBUILT_BYTES = 1L << 30;

  private final OutputStream out;
  private final Scene scene;
  private final BitWriter frames = new BitWriter();
  private long offset;
  private long chunkStartNanos;
  private long lastNanos;
  private long keyframeOffset;
  private long keyframeNanos;
  private long keyframeEnd;

  ChunkWriter(OutputStream out, Catalog catalog) throws IOException {
    this.out = out;
    scene = new Scene(catalog);
    out.write(
        ByteBuffer.allocate(ReplayFile.START_BYTES)
            .put(ReplayFile.SIGNATURE)
            .putInt(ReplayFile.VERSION)
            .array());
    offset = ReplayFile.START_BYTES;
    BitWriter types = new BitWriter();
    catalog.write(types);
    write(Chunk.TYPES, types);
  }

  void add(long timeNanos, byte[] entries) throws IOException {
    if (keyframeOffset == 0) {
      lastNanos = timeNanos;
      writeKeyframe();
    }
    if (frames.bitLength() == 0) {
      chunkStartNanos = timeNanos;
      lastNanos = 0;
    }
    ByteFormat.writeNumber(frames, timeNanos - lastNanos);
    ByteFormat.writeBytes(frames, entries, entries.length);
    lastNanos = timeNanos;
    scene.apply(new BitReader(entries), Scene.Observer.NOBODY);
    if (timeNanos - chunkStartNanos >= CHUNK_NANOS || frames.byteLength() >= CHUNK_BYTES) {
      finishChunk();
    }
  }

  /** Writes the frames gathered so far. */
  void finishChunk() throws IOException {
    if (frames.bitLength() == 0) {
      return;
    }
    write(Chunk.FRAMES, frames);
    frames.resetAndShrinkTo(2 * CHUNK_BYTES);
    // A large world in which little happens would otherwise be little but keyframes.
    boolean worthwhile =
        offset - keyframeEnd >= (keyframeEnd - keyframeOffset) / 2
            || scene.rebuiltBytes >= KEYFRAME_REBUILT_BYTES;
    if (lastNanos - keyframeNanos >= KEYFRAME_NANOS && worthwhile) {
      writeKeyframe();
    }
  }

  private void writeKeyframe() throws IOException {
    BitWriter keyframe = new BitWriter();
    scene.writeKeyframe(keyframe);
    keyframeOffset = offset;
    keyframeNanos = lastNanos;
    write(Chunk.KEYFRAME, keyframe);
    keyframeEnd = offset;
    scene.rebuiltBytes = 0;
  }

  private void write(int kind, BitWriter content) throws IOException {
    if (content.byteLength() > Chunk.MAX_CONTENT_BYTES) {
      throw new IOException("the world's state is larger than 250 MiB");
    }
    ByteArrayOutputStream buffer = new ByteArrayOutputStream();
    try (OutputStream deflater = new DeflaterOutputStream(buffer)) {
      deflater.write(content.array(), 0, content.byteLength());
    }
    byte[] deflated = buffer.toByteArray();
    Chunk chunk =
        new Chunk(
            offset, kind, deflated.length, lastNanos, keyframeOffset, Chunk.checksumOf(deflated));
    out.write(chunk.header());
    out.write(deflated);
    out.flush();
    offset = chunk.end();
  }
}
