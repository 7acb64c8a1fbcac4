package dev.replication.internal.packet;

/** The part of an endless byte stream that is still needed, addressed by stream offset. */
final class ByteQueue {
  private static final int IDLE_CAPACITY = 16 * 1024;

  private byte[] bytes = {};
  private long offsetOfIndexZero;
  private long start;
  private long end;

  long start() {
    return start;
  }

  long end() {
    return end;
  }

  /** Returns the backing array, valid until the next change. */
  byte[] array() {
    return bytes;
  }

  int indexOf(long offset) {
    return (int) (offset - offsetOfIndexZero);
  }

  void append(byte value) {
    reserve(1);
    bytes[indexOf(end++)] = value;
  }

  void append(byte[] source, int offset, int length) {
    reserve(length);
    System.arraycopy(source, offset, bytes, indexOf(end), length);
    end += length;
  }

  void releaseBefore(long offset) {
    start = offset;
    if (bytes.length > IDLE_CAPACITY && end - start < bytes.length / 8) {
      moveTo(new byte[(int) Math.max(IDLE_CAPACITY, 2 * (end - start))]);
    }
  }

  private void reserve(int extra) {
    if ((long) indexOf(end) + extra > bytes.length) {
      // A third stays free after each move, so that moving costs a constant per byte.
      int wanted = (int) Math.min(Integer.MAX_VALUE - 8, (end - start + extra) * 3 / 2);
      moveTo(wanted <= bytes.length ? bytes : new byte[Math.max(256, wanted)]);
    }
  }

  private void moveTo(byte[] target) {
    System.arraycopy(bytes, indexOf(start), target, 0, (int) (end - start));
    bytes = target;
    offsetOfIndexZero = start;
  }
}
