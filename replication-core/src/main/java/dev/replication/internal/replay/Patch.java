package dev.replication.internal.replay;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import it.unimi.dsi.fastutil.HashCommon;

/**
 * The change from one stored value to the next: new bytes, and stretches copied from the old value.
 *
 * <p>It compares encodings and knows no types, so it serves every kind of value at any depth, and a
 * scene applies it without the game's classes. As in rsync, the old value is indexed in blocks, and
 * a block that turns up in the new value is extended both ways. A copy may start at any bit,
 * because one longer number in what a serializer wrote shifts all the rest. Time is linear in the
 * value's size.
 *
 * <pre>
 * patch  bytes, then any number of (number length, signed shift, bytes), then a 0
 * shift  the copy's first bit in the old value, less its first bit in the new
 * </pre>
 *
 * <p>The copies together are no longer than the old value, so a short file cannot make a huge one.
 */
final class Patch {
  /** The bytes that one {@link BitReader#peek} is sure to give. */
  private static final int WORD = 7;

  private static final int BLOCK = 4 * WORD;

  /** Where nothing matches, the search takes ever longer strides, up to this many bytes. */
  private static final int MAX_STRIDE = 32 * BLOCK;

  private final byte[] old;
  private final byte[] value;

  /** By hash, the first block of the old value that has it, counted from 1. */
  private final int[] blocks;

  /** The best copy found so far ends before this byte of the new value, and has this shift. */
  private int end;

  private int shift;

  private Patch(byte[] old, byte[] value) {
    this.old = old;
    this.value = value;
    blocks = new int[8 * Integer.highestOneBit(old.length / BLOCK + 1)];
    for (int block = old.length / BLOCK; block > 0; block--) {
      blocks[hash(old, (block - 1) * BLOCK * Byte.SIZE)] = block;
    }
  }

  static void write(BitWriter out, byte[] old, byte[] value) {
    new Patch(old, value).write(out);
  }

  static byte[] apply(BitReader in, byte[] old) {
    BitWriter value = new BitWriter(old.length + BLOCK);
    int copyable = old.length;
    while (true) {
      byte[] added = ByteFormat.readBytes(in);
      value.writeBytes(added, 0, added.length);
      int length = ByteFormat.readIndex(in, copyable + 1, "a copy's length");
      if (length == 0) {
        return value.toByteArray();
      }
      BitReader.atMost((long) value.byteLength() + length, Chunk.MAX_CONTENT_BYTES, "a value");
      long from = value.bitLength() + ByteFormat.readSigned(in);
      if (from < 0 || from > (long) (old.length - length) * Byte.SIZE) {
        throw new MalformedDataException("a copy lies outside the old value");
      }
      if (from % Byte.SIZE == 0) {
        value.writeBytes(old, (int) from / Byte.SIZE, length);
      } else {
        value.append(old, (int) from, length * Byte.SIZE);
      }
      copyable -= length;
    }
  }

  private void write(BitWriter out) {
    int copyable = old.length;
    int written = 0;
    int at = 0;
    while (at < value.length && copyable > 0) {
      if (!findCopy(at)) {
        at += BLOCK + Math.min((at - written) / 16, MAX_STRIDE);
        continue;
      }
      int start = end;
      while (start > written && matches(start - 1, shift)) {
        start--;
      }
      int length = Math.min(end - start, copyable);
      writeAdded(out, written, start);
      ByteFormat.writeNumber(out, length);
      ByteFormat.writeSigned(out, shift);
      copyable -= length;
      written = start + length;
      at = written;
    }
    writeAdded(out, written, value.length);
    ByteFormat.writeNumber(out, 0);
  }

  private void writeAdded(BitWriter out, int from, int until) {
    ByteFormat.writeNumber(out, until - from);
    out.writeBytes(value, from, until - from);
  }

  /** Of the copies that start within a block of a byte, chooses the one that reaches furthest. */
  private boolean findCopy(int at) {
    end = at;
    consider(at, shift); // Most changes leave what follows where it was.
    int lastBit = Math.min(at + BLOCK, value.length - BLOCK) * Byte.SIZE;
    for (int bit = at * Byte.SIZE; bit <= lastBit && end < value.length; bit++) {
      int block = blocks[hash(value, bit)];
      if (block > 0) {
        consider((bit + 7) / Byte.SIZE, (block - 1) * BLOCK * Byte.SIZE - bit);
      }
    }
    return end > at;
  }

  private void consider(int start, int candidate) {
    if (end > start && !matches(end, candidate)) {
      return;
    }
    int until = start;
    while (matchesWord(until, candidate)) {
      until += WORD;
    }
    while (matches(until, candidate)) {
      until++;
    }
    if (until > end && until - start >= BLOCK - 1) {
      end = until;
      shift = candidate;
    }
  }

  private boolean matches(int at, int by) {
    return isInBoth(at, 1, by) && value[at] == (byte) BitReader.peek(old, at * Byte.SIZE + by);
  }

  private boolean matchesWord(int at, int by) {
    return isInBoth(at, WORD, by) && word(value, at * Byte.SIZE) == word(old, at * Byte.SIZE + by);
  }

  private boolean isInBoth(int at, int length, int by) {
    long from = (long) at * Byte.SIZE + by;
    return at + length <= value.length
        && from >= 0
        && from <= (long) (old.length - length) * Byte.SIZE;
  }

  private int hash(byte[] bytes, int bit) {
    long hash = 0;
    for (int i = 0; i < BLOCK; i += WORD) {
      hash = HashCommon.mix(hash + word(bytes, bit + i * Byte.SIZE));
    }
    return (int) hash & (blocks.length - 1);
  }

  private static long word(byte[] bytes, int bit) {
    return BitReader.peek(bytes, bit) & (-1L >>> Byte.SIZE);
  }
}
