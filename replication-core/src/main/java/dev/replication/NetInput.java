package dev.replication;

/**
 * The stream of bits that a {@link NetSerializer} reads from. Valid only during the call. Only the
 * library implements it.
 *
 * <p>A read past the end, or of an impossible value, throws an unchecked exception. Let it pass:
 * the library ends that connection with a protocol error.
 */
public interface NetInput {
  /** Reads one bit. */
  boolean readBoolean();

  /** Reads 0 to 64 bits, into the low end of the result. */
  long readBits(int count);

  /** Reads what {@link NetOutput#writeInt} wrote. */
  int readInt();

  /** Reads what {@link NetOutput#writeLong} wrote. */
  long readLong();

  /**
   * Reads what {@link NetOutput#writeCount} wrote. The result is safe to allocate by: it is neither
   * negative nor more than the number of bits left.
   */
  int readCount();

  /** Reads a float. */
  float readFloat();

  /** Reads a double. */
  double readDouble();

  /** Reads a string. */
  String readString();

  /** Reads what {@link NetOutput#writeBytes} wrote into a new array. */
  byte[] readBytes();
}
