package dev.replication;

/**
 * The stream of bits that a {@link NetSerializer} writes to. Valid only during the call. Only the
 * library implements it.
 */
public interface NetOutput {
  /** Writes one bit. */
  void writeBoolean(boolean value);

  /** Writes the low {@code count} bits of {@code value}; the count is 0 to 64. */
  void writeBits(long value, int count);

  /** Writes any int, briefly if it is near zero: 5 bits from -8 to 7, 11 from -128 to 127. */
  void writeInt(int value);

  /** Writes any long, as briefly as {@link #writeInt} does. */
  void writeLong(long value);

  /** Writes how many items follow, each of which must take at least one bit. */
  void writeCount(int count);

  /** Writes the 32 bits of a float. */
  void writeFloat(float value);

  /** Writes the 64 bits of a double. */
  void writeDouble(double value);

  /** Writes a string with its length. */
  void writeString(String value);

  /** Writes bytes with their length. */
  void writeBytes(byte[] value);
}
