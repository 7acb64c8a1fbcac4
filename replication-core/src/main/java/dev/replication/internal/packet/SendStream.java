package dev.replication.internal.packet;

import it.unimi.dsi.fastutil.longs.LongArrayFIFOQueue;

/**
 * The sending half of a lane: a byte stream in which each message follows its length (seven bits a
 * byte, low bits first). Any stretch can be sent again, cut differently each time.
 */
final class SendStream {
  /** How far past the first unacknowledged byte a sender may go. It bounds reassembly. */
  static final int WINDOW_BYTES = 4 << 20;

  private final LaneBytes bytes = new LaneBytes();
  private final RangeSet unacknowledged = new RangeSet();
  private final RangeSet waiting = new RangeSet();
  private long deliveredCount;

  /** Where each message ends that has not been delivered. */
  private final LongArrayFIFOQueue messageEnds = new LongArrayFIFOQueue();

  void enqueue(Message message) {
    long start = bytes.end();
    int rest = message.byteLength();
    for (; rest >= 0x80; rest >>>= 7) {
      bytes.append((byte) (rest | 0x80));
    }
    bytes.append((byte) rest);
    bytes.append(message);
    messageEnds.enqueue(bytes.end());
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

  /** Fills {@code frame} with the earliest waiting bytes, which then no longer wait. */
  void take(StreamFrame frame, int maxLength) {
    long start = waiting.firstStart();
    long end = Math.min(waiting.firstEnd(), bytes.start() + WINDOW_BYTES);
    int length = (int) Math.min(maxLength, end - start);
    waiting.remove(start, start + length);
    bytes.read(start, length, frame.fill(start, length));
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
      for (; !messageEnds.isEmpty() && messageEnds.firstLong() <= complete; deliveredCount++) {
        messageEnds.dequeueLong();
      }
      bytes.releaseBefore(complete);
    }
  }

  long ownBytes() {
    return bytes.ownBytes();
  }

  /** Lets go of everything, as nothing more will be sent. */
  void abandon() {
    bytes.releaseBefore(bytes.end());
    waiting.remove(0, bytes.end());
  }
}
