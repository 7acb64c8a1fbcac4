package dev.replication.internal.packet;

/**
 * The sending half of a lane: a byte stream in which each message follows its length (seven bits a
 * byte, low bits first). Any stretch can be sent again, cut differently each time.
 */
final class SendStream {
  /** How far past the first unacknowledged byte a sender may go. It bounds reassembly. */
  static final int WINDOW_BYTES = 4 << 20;

  private final ByteQueue bytes = new ByteQueue();
  private final RangeSet unacknowledged = new RangeSet();
  private final RangeSet waiting = new RangeSet();
  private long deliveredCount;

  /** Where the last message whose length has been read back ends. */
  private long messageEnd;

  void enqueue(byte[] message, int length) {
    long start = bytes.end();
    int rest = length;
    for (; rest >= 0x80; rest >>>= 7) {
      bytes.append((byte) (rest | 0x80));
    }
    bytes.append((byte) rest);
    bytes.append(message, length);
    unacknowledged.add(start, bytes.end());
    waiting.add(start, bytes.end());
  }

  long deliveredCount() {
    return deliveredCount;
  }

  long backlogBytes() {
    return bytes.end() - bytes.start();
  }

  boolean hasWaiting() {
    return !waiting.isEmpty() && waiting.firstStart() < bytes.start() + WINDOW_BYTES;
  }

  long waitingBytes() {
    return hasWaiting() ? waiting.countUpTo(WINDOW_BYTES) : 0;
  }

  long nextOffset() {
    return waiting.firstStart();
  }

  /** Points {@code frame} at the earliest waiting bytes, which then no longer wait. */
  void take(StreamFrame frame, int maxLength) {
    long start = waiting.firstStart();
    long end = Math.min(waiting.firstEnd(), bytes.start() + WINDOW_BYTES);
    int length = (int) Math.min(maxLength, end - start);
    waiting.remove(start, start + length);
    frame.set(start, bytes.array(), bytes.indexOf(start), length);
  }

  /** Makes whatever is unacknowledged in this stretch wait again. */
  void resend(long offset, int length) {
    if (length > 0) {
      waiting.addFrom(unacknowledged, offset, offset + length);
    }
  }

  /** Makes the earliest bytes wait again, in one piece, since they hold up all the others. */
  void resendFirst(int maxLength) {
    waiting.add(bytes.start(), Math.min(bytes.end(), bytes.start() + maxLength));
  }

  void acknowledge(long offset, int length) {
    if (length == 0) {
      return;
    }
    unacknowledged.remove(offset, offset + length);
    waiting.remove(offset, offset + length);
    long complete = unacknowledged.isEmpty() ? bytes.end() : unacknowledged.firstStart();
    if (complete > bytes.start()) {
      waiting.remove(bytes.start(), complete);
      countMessagesBefore(complete);
      bytes.releaseBefore(complete);
    }
  }

  private void countMessagesBefore(long complete) {
    if (messageEnd > bytes.start() && messageEnd <= complete) {
      deliveredCount++;
    }
    while (messageEnd < complete) {
      messageEnd = endOfMessageAt(messageEnd);
      if (messageEnd <= complete) {
        deliveredCount++;
      }
    }
  }

  private long endOfMessageAt(long offset) {
    long length = 0;
    for (int i = 0; ; i++) {
      byte part = bytes.array()[bytes.indexOf(offset + i)];
      length |= (part & 0x7fL) << (7 * i);
      if (part >= 0) {
        return offset + i + 1 + length;
      }
    }
  }
}
