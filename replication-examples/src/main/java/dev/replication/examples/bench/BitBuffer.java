package dev.replication.examples.bench;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** One client's bytes from the {@link HandWrittenPeer}, written and read a word at a time. */
final class BitBuffer {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final byte[] bytes;
  private int fullBytes;
  private long pending;
  private int pendingBits;
  private int bitsRead;

  BitBuffer(int capacity) {
    bytes = new byte[capacity + Long.BYTES];
  }

  void clear() {
    fullBytes = 0;
    pending = 0;
    pendingBits = 0;
    bitsRead = 0;
  }

  /** Appends at most 56 bits. */
  void put(long value, int bits) {
    long word = pending | (value << pendingBits);
    int filled = pendingBits + bits;
    WORDS.set(bytes, fullBytes, word);
    fullBytes += filled >>> 3;
    pending = word >>> (filled & ~7);
    pendingBits = filled & 7;
  }

  int length() {
    return fullBytes + (pendingBits + 7) / 8;
  }

  /** Returns whether more is left to read than the padding of the last byte. */
  boolean hasMore() {
    return length() * 8 - bitsRead >= 8;
  }

  int take(int bits) {
    long word = (long) WORDS.get(bytes, bitsRead >>> 3) >>> (bitsRead & 7);
    bitsRead += bits;
    return (int) (word & ((1L << bits) - 1));
  }
}
