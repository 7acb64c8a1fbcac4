package dev.replication.internal.bits;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * A growing stream of bits, least significant first.
 *
 * <pre>
 * expGolomb(v, k)  with m = (v &gt;&gt; k) + 1 and n = floor(log2 m):
 *                  n zeros, a one, the low n bits of m, the low k bits of v
 * gamma(v)         expGolomb(v, 0)
 * varUnsigned(v)   gamma(w / 4 - 1), then v in w bits; w is the least multiple of 4 that holds v
 * varSigned(v)     varUnsigned of the zigzag form: 0, -1, 1, -2, ...
 * string           varUnsigned(byte count), then UTF-8; a lone surrogate takes three bytes
 * </pre>
 */
public final class BitWriter {
  static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** The most bits that one unaligned eight-byte access always covers. */
  static final int WORD_BITS = 56;

  /** A longer string is quicker to encode whole and copy. */
  private static final int SHORT_TEXT = 32;

  private byte[] bytes;
  private int position;

  /** The bits of the last, unfinished byte; kept here so that a write never reads the array. */
  private long partial;

  /** Makes an empty stream. */
  public BitWriter() {
    this(56);
  }

  /** Makes an empty stream with room for {@code capacityBytes}. */
  public BitWriter(int capacityBytes) {
    bytes = new byte[capacityBytes + Long.BYTES];
  }

  /** Writes one bit. */
  public void writeBit(boolean bit) {
    put(bit ? 1 : 0, 1);
  }

  /** Writes the low {@code count} bits of {@code value}; the count is 0 to 64. */
  public void writeBits(long value, int count) {
    if (count <= WORD_BITS) {
      put(value & ((1L << count) - 1), count);
    } else {
      put(value & 0xffff_ffffL, 32);
      put((value >>> 32) & ((1L << (count - 32)) - 1), count - 32);
    }
  }

  private void put(long value, int count) {
    int index = position >>> 3;
    if (index + Long.BYTES > bytes.length) {
      reserve(Long.BYTES);
    }
    int filled = position & 7;
    long word = partial | (value << filled);
    LONGS.set(bytes, index, word);
    partial = word >>> ((filled + count) & ~7);
    position += count;
  }

  /** Writes a number from 0 to 2^62 that is usually tiny: 0 takes one bit, 1 and 2 take three. */
  public void writeGamma(long value) {
    writeExpGolomb(value, 0);
  }

  /** Writes a number from 0 to 2^62 that is usually near 2^{@code order}. */
  public void writeExpGolomb(long value, int order) {
    long high = (value >>> order) + 1;
    int width = 63 - Long.numberOfLeadingZeros(high);
    int prefixBits = 2 * width + 1;
    if (prefixBits + order <= WORD_BITS) {
      long prefix = (((high ^ (1L << width)) << 1) | 1) << width;
      put(prefix | ((value & ((1L << order) - 1)) << prefixBits), prefixBits + order);
    } else {
      writeBits(1L << width, width + 1);
      writeBits(high, width);
      writeBits(value, order);
    }
  }

  /** Writes any 64 bits, briefly if the high ones are zero: 5 bits below 16, 11 below 256. */
  public void writeVarUnsigned(long value) {
    int nibbles = Math.max(1, (67 - Long.numberOfLeadingZeros(value)) / 4);
    writeGamma(nibbles - 1);
    writeBits(value, nibbles * 4);
  }

  /** Writes any number, briefly if it is near zero. */
  public void writeVarSigned(long value) {
    writeVarUnsigned(zigzag(value));
  }

  /** Writes a string with its length. Every sequence of chars survives. */
  public void writeString(String text) {
    if (text.length() <= SHORT_TEXT && LosslessUtf8.isAscii(text)) {
      writeAscii(text);
      return;
    }
    byte[] encoded = LosslessUtf8.encode(text);
    writeVarUnsigned(encoded.length);
    writeBytes(encoded, 0, encoded.length);
  }

  /** Makes no garbage, as names go out with every spawn. */
  private void writeAscii(String text) {
    writeVarUnsigned(text.length());
    for (int i = 0; i < text.length(); i++) {
      put(text.charAt(i), Byte.SIZE);
    }
  }

  /** Writes bytes, without a length and without aligning. */
  public void writeBytes(byte[] source, int offset, int length) {
    if ((position & 7) == 0) {
      reserve(length);
      System.arraycopy(source, offset, bytes, position >>> 3, length);
      position += length * 8;
    } else {
      append(source, offset * 8, length * 8);
    }
  }

  /** Writes everything that {@code other} holds. */
  public void append(BitWriter other) {
    append(other.bytes, 0, other.position);
  }

  /** Writes {@code bitCount} bits of {@code source}, starting at {@code bitOffset}. */
  public void append(byte[] source, int bitOffset, int bitCount) {
    for (int done = 0; done < bitCount; done += WORD_BITS) {
      int count = Math.min(WORD_BITS, bitCount - done);
      put(BitReader.peek(source, bitOffset + done) & ((1L << count) - 1), count);
    }
  }

  /** Pads with zeros to a whole byte. */
  public void alignToByte() {
    put(0, -position & 7);
  }

  /** Returns how many bits were written. */
  public int bitLength() {
    return position;
  }

  /** Returns how many bytes hold them. */
  public int byteLength() {
    return (position + 7) >>> 3;
  }

  /** Returns the backing array, valid up to {@link #byteLength()} until the next write. */
  public byte[] array() {
    return bytes;
  }

  /** Returns a copy of the bytes written. */
  public byte[] toByteArray() {
    return Arrays.copyOf(bytes, byteLength());
  }

  /** Takes back everything after the first {@code bitLength} bits. */
  public void truncate(int bitLength) {
    position = bitLength;
    partial = (bitLength & 7) == 0 ? 0 : bytes[bitLength >>> 3] & ((1 << (bitLength & 7)) - 1);
    put(0, 0);
  }

  /** Empties the stream and keeps its memory. */
  public void reset() {
    position = 0;
    partial = 0;
  }

  /** Empties the stream, and gives back its memory if that grew past {@code capacityBytes}. */
  public void resetAndShrinkTo(int capacityBytes) {
    reset();
    if (bytes.length > capacityBytes + Long.BYTES) {
      bytes = new byte[capacityBytes + Long.BYTES];
    }
  }

  /** Maps 0, -1, 1, -2, ... to 0, 1, 2, 3, ... */
  public static long zigzag(long value) {
    return (value << 1) ^ (value >> 63);
  }

  /** Returns how many bits tell {@code choices} things apart. */
  public static int bitsFor(long choices) {
    return choices <= 1 ? 0 : 64 - Long.numberOfLeadingZeros(choices - 1);
  }

  private void reserve(int extraBytes) {
    long needed = (long) (position >>> 3) + extraBytes + Long.BYTES;
    if (needed > Integer.MAX_VALUE / 8) {
      throw new IllegalStateException("More than 255 MiB were written at once. Send less.");
    }
    if (needed > bytes.length) {
      long doubled = Math.min(2L * bytes.length, Integer.MAX_VALUE / 8);
      bytes = Arrays.copyOf(bytes, (int) Math.max(needed, doubled));
    }
  }
}
