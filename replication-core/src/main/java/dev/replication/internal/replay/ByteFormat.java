package dev.replication.internal.replay;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.LosslessUtf8;
import dev.replication.internal.bits.MalformedDataException;

/**
 * The whole-byte forms that stored files use. They never change, whatever the wire does.
 *
 * <pre>
 * number  7 bits in each byte, lowest first; the high bit says that another follows
 * signed  the number of the zigzag form: 0, -1, 1, -2, ...
 * bytes   number(length), then the bytes
 * text    bytes of UTF-8
 * flag    one byte, 0 or 1
 * </pre>
 */
final class ByteFormat {
  private ByteFormat() {}

  /** Writes any 64 bits. */
  static void writeNumber(BitWriter out, long value) {
    long rest = value;
    for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
      out.writeBits(rest | 0x80, 8);
    }
    out.writeBits(rest, 8);
  }

  /** Reads any 64 bits. */
  static long readNumber(BitReader in) {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      long next = in.readBits(8);
      value |= (next & 0x7f) << shift;
      if (next < 0x80) {
        return value;
      }
    }
    throw new MalformedDataException("a number is too long");
  }

  /** Reads a number below {@code limit}. */
  static int readIndex(BitReader in, int limit, String what) {
    return BitReader.atMost(readNumber(in), limit - 1, what);
  }

  /** Reads how many things follow, each of which takes at least a byte. */
  static int readCount(BitReader in) {
    return BitReader.atMost(readNumber(in), in.remainingBits() / 8, "a count");
  }

  /** Writes a number that may be negative. */
  static void writeSigned(BitWriter out, long value) {
    writeNumber(out, BitWriter.zigzag(value));
  }

  /** Reads a number that may be negative. */
  static long readSigned(BitReader in) {
    return BitReader.unzigzag(readNumber(in));
  }

  /** Writes a flag. */
  static void writeFlag(BitWriter out, boolean flag) {
    out.writeBits(flag ? 1 : 0, 8);
  }

  /** Reads a flag. */
  static boolean readFlag(BitReader in) {
    return readIndex(in, 2, "a flag") == 1;
  }

  /** Writes the first {@code length} bytes, after their count. */
  static void writeBytes(BitWriter out, byte[] bytes, int length) {
    writeNumber(out, length);
    out.writeBytes(bytes, 0, length);
  }

  /** Reads counted bytes. */
  static byte[] readBytes(BitReader in) {
    return in.readBytes(readCount(in));
  }

  /** Writes text. */
  static void writeText(BitWriter out, String text) {
    byte[] bytes = LosslessUtf8.encode(text);
    writeBytes(out, bytes, bytes.length);
  }

  /** Reads text. */
  static String readText(BitReader in) {
    return LosslessUtf8.decode(readBytes(in));
  }
}
