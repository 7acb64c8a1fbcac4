package dev.replication.internal.replay;

import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * The header of one piece of a file. Its checksum also covers its offset, so a reader can find the
 * next header from any place, and the file needs no index that a crash would leave unwritten.
 *
 * @param length the bytes of deflated content that follow the header
 * @param timeNanos the server's time at the end of the chunk
 * @param keyframeOffset where the last keyframe starts, which may be this chunk
 */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer here wraps a whole array.
record Chunk(long offset, int kind, int length, long timeNanos, long keyframeOffset, int checksum) {
  static final int TYPES = 1;
  static final int KEYFRAME = 2;
  static final int FRAMES = 3;

  static final int HEADER_BYTES = 33;
  static final int MAX_CONTENT_BYTES = 250 << 20;

  /** "RPLc". */
  private static final int MARKER = 0x52504c63;

  /** Returns the header at {@code index}, or null if those bytes are none. */
  static @Nullable Chunk parse(ByteBuffer bytes, int index, long offset) {
    if (bytes.getInt(index) != MARKER
        || bytes.getInt(index + HEADER_BYTES - 4) != headerChecksum(bytes.array(), index, offset)) {
      return null;
    }
    Chunk chunk =
        new Chunk(
            offset,
            bytes.get(index + 4),
            bytes.getInt(index + 5),
            bytes.getLong(index + 9),
            bytes.getLong(index + 17),
            bytes.getInt(index + 25));
    boolean possible =
        chunk.length >= 0
            && chunk.length <= MAX_CONTENT_BYTES
            && chunk.timeNanos >= 0
            && chunk.keyframeOffset >= 0
            && chunk.keyframeOffset <= offset;
    return possible ? chunk : null;
  }

  static int checksumOf(byte[] content) {
    CRC32 crc = new CRC32();
    crc.update(content);
    return (int) crc.getValue();
  }

  byte[] header() {
    ByteBuffer bytes = ByteBuffer.allocate(HEADER_BYTES);
    bytes.putInt(MARKER).put((byte) kind).putInt(length);
    bytes.putLong(timeNanos).putLong(keyframeOffset).putInt(checksum);
    return bytes.putInt(headerChecksum(bytes.array(), 0, offset)).array();
  }

  long end() {
    return offset + HEADER_BYTES + length;
  }

  private static int headerChecksum(byte[] bytes, int index, long offset) {
    CRC32 crc = new CRC32();
    crc.update(ByteBuffer.allocate(Long.BYTES).putLong(offset).array());
    crc.update(bytes, index, HEADER_BYTES - 4);
    return (int) crc.getValue();
  }
}
