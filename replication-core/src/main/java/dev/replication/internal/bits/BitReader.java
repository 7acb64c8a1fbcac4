package dev.replication.internal.bits;

/**
 * Reads what {@link BitWriter} wrote. Every read past the end, and every impossible value, throws
 * {@link MalformedDataException}.
 */
public final class BitReader {
  private static final byte[] EMPTY = {};

  private byte[] bytes = EMPTY;
  private int position;
  private int limit;

  /** Makes a reader of nothing, to be {@link #reset} later. */
  public BitReader() {}

  /** Makes a reader of a whole array. */
  public BitReader(byte[] bytes) {
    reset(bytes, 0, bytes.length);
  }

  /** Starts reading {@code length} bytes at {@code offset}. */
  public void reset(byte[] source, int offset, int length) {
    bytes = source;
    position = offset * 8;
    limit = (offset + length) * 8;
  }

  /** Reads one bit. */
  public boolean readBit() {
    require(1);
    boolean bit = ((bytes[position >>> 3] >>> (position & 7)) & 1) != 0;
    position++;
    return bit;
  }

  /** Reads 0 to 64 bits. */
  public long readBits(int count) {
    if (count > BitWriter.WORD_BITS) {
      return readBits(32) | (readBits(count - 32) << 32);
    }
    require(count);
    long value = peek(bytes, position) & ((1L << count) - 1);
    position += count;
    return value;
  }

  /** Returns the next 0 to 56 bits without reading them. Those past the end can be anything. */
  public long peekBits(int count) {
    return peek(bytes, position) & ((1L << count) - 1);
  }

  /** Reads what {@link BitWriter#writeGamma} wrote; never negative. */
  public long readGamma() {
    return readExpGolomb(0);
  }

  /** Reads what {@link BitWriter#writeExpGolomb} wrote; never negative. */
  public long readExpGolomb(int order) {
    long word = peek(bytes, position);
    int zeros = Long.numberOfTrailingZeros(word);
    int length = 2 * zeros + 1 + order;
    if (length > Math.min(BitWriter.WORD_BITS, limit - position)) {
      return readLongExpGolomb(order);
    }
    position += length;
    long rest = word >>> (zeros + 1);
    long high = ((1L << zeros) | (rest & ((1L << zeros) - 1))) - 1;
    return (high << order) | ((rest >>> zeros) & ((1L << order) - 1));
  }

  private long readLongExpGolomb(int order) {
    int width = 0;
    while (!readBit()) {
      if (++width + order > 62) {
        throw new MalformedDataException("a number is too long");
      }
    }
    long high = ((1L << width) | readBits(width)) - 1;
    return (high << order) | readBits(order);
  }

  /** Reads what {@link BitWriter#writeVarUnsigned} wrote. All 64 bits may be set. */
  public long readVarUnsigned() {
    return readBits((atMost(readGamma(), 15, "a number's length") + 1) * 4);
  }

  /** Reads what {@link BitWriter#writeVarSigned} wrote. */
  public long readVarSigned() {
    return unzigzag(readVarUnsigned());
  }

  /** Reads a {@code varUnsigned} that must lie between 0 and {@code max}. */
  public int readCount(int max, String what) {
    return atMost(readVarUnsigned(), max, what);
  }

  /** Reads a string. */
  public String readString() {
    return LosslessUtf8.decode(readBytes(readCount(remainingBits() / 8, "a string's length")));
  }

  /** Reads bytes into a new array, which is only made if that many are left. */
  public byte[] readBytes(int length) {
    require(length * 8L);
    byte[] target = new byte[length];
    readBytes(target, 0, length);
    return target;
  }

  /** Reads bytes into {@code target}. */
  public void readBytes(byte[] target, int offset, int length) {
    require(length * 8L);
    if ((position & 7) == 0) {
      System.arraycopy(bytes, position >>> 3, target, offset, length);
      position += length * 8;
    } else {
      for (int i = 0; i < length; i++) {
        target[offset + i] = (byte) readBits(8);
      }
    }
  }

  /** Passes over {@code count} bits. */
  public void skipBits(long count) {
    require(count);
    position += (int) count;
  }

  /** Passes over the rest of the current byte. */
  public void alignToByte() {
    skipBits(-position & 7);
  }

  /** Returns the next bit's index in the backing array. */
  public int bitPosition() {
    return position;
  }

  /** Returns how many bits are left, padding included. */
  public int remainingBits() {
    return limit - position;
  }

  /** Undoes {@link BitWriter#zigzag}. */
  public static long unzigzag(long value) {
    return (value >>> 1) ^ -(value & 1);
  }

  /** Returns {@code value} if it lies between 0 and {@code max}. */
  public static int atMost(long value, int max, String what) {
    if (value < 0 || value > max) {
      throw new MalformedDataException(
          what + " is " + Long.toUnsignedString(value) + ", and at most " + max + " is allowed");
    }
    return (int) value;
  }

  /** Returns at least 56 bits from {@code bitOffset} on, with zeros past the array's end. */
  public static long peek(byte[] source, int bitOffset) {
    int index = bitOffset >>> 3;
    if (index + Long.BYTES <= source.length) {
      return (long) BitWriter.LONGS.get(source, index) >>> (bitOffset & 7);
    }
    long word = 0;
    for (int i = source.length - 1; i >= index; i--) {
      word = (word << 8) | (source[i] & 0xff);
    }
    return word >>> (bitOffset & 7);
  }

  private void require(long bits) {
    if (bits < 0 || bits > limit - position) {
      throw new MalformedDataException("the data ends too soon");
    }
  }
}
