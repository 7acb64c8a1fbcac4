package dev.replication.internal.packet;

/** Sent packets by ascending number, as rows of one array. */
final class SentQueue {
  private static final int NUMBER = 0;
  private static final int ORDINAL = 1;
  private static final int SENT_NANOS = 2;
  private static final int REPORT = 3;
  private static final int ORDERED_OFFSET = 4;
  private static final int BULK_OFFSET = 5;

  /** Three lengths of 16 bits each, and above them the flags and the bulk lane. */
  private static final int LENGTHS = 6;

  private static final int TOTAL_BYTES = 7;
  private static final int STRIDE = 8;

  private static final long HAS_PAYLOAD = 1L << 48;
  private static final long ACKNOWLEDGED = 1L << 49;
  private static final long OVERTAKEN = 1L << 50;
  private static final int BULK_LANE_SHIFT = 51;

  private static final int MOST_IDLE_CAPACITY = 256;

  private int capacity = 4;
  private long[] ring = new long[capacity * STRIDE];
  private int head;
  private int size;

  int size() {
    return size;
  }

  long number(int index) {
    return ring[start(index) + NUMBER];
  }

  long sentNanos(int index) {
    return ring[start(index) + SENT_NANOS];
  }

  void setSentNanos(int index, long nanos) {
    ring[start(index) + SENT_NANOS] = nanos;
  }

  boolean isAcknowledged(int index) {
    return (ring[start(index) + LENGTHS] & ACKNOWLEDGED) != 0;
  }

  void markAcknowledged(int index) {
    ring[start(index) + LENGTHS] |= ACKNOWLEDGED;
  }

  /** Copies a row into a packet, and returns that. */
  SentPacket read(int index, SentPacket into) {
    int row = start(index);
    long lengths = ring[row + LENGTHS];
    into.number = ring[row + NUMBER];
    into.ordinal = ring[row + ORDINAL];
    into.sentNanos = ring[row + SENT_NANOS];
    into.totalBytes = ring[row + TOTAL_BYTES];
    into.report = ring[row + REPORT];
    into.orderedOffset = ring[row + ORDERED_OFFSET];
    into.bulkOffset = ring[row + BULK_OFFSET];
    into.bulkLane = (int) (lengths >>> BULK_LANE_SHIFT);
    into.datagramBytes = (char) lengths;
    into.orderedLength = (char) (lengths >>> 16);
    into.bulkLength = (char) (lengths >>> 32);
    into.hasPayload = (lengths & HAS_PAYLOAD) != 0;
    into.overtaken = (lengths & OVERTAKEN) != 0;
    return into;
  }

  /** Appends a copy of a packet that is not acknowledged. */
  void addLast(SentPacket packet) {
    if (size == capacity) {
      resize(2 * size);
    }
    int row = start(size++);
    ring[row + NUMBER] = packet.number;
    ring[row + ORDINAL] = packet.ordinal;
    ring[row + SENT_NANOS] = packet.sentNanos;
    ring[row + TOTAL_BYTES] = packet.totalBytes;
    ring[row + REPORT] = packet.report;
    ring[row + ORDERED_OFFSET] = packet.orderedOffset;
    ring[row + BULK_OFFSET] = packet.bulkOffset;
    ring[row + LENGTHS] =
        packet.datagramBytes
            | ((long) packet.orderedLength << 16)
            | ((long) packet.bulkLength << 32)
            | ((long) packet.bulkLane << BULK_LANE_SHIFT)
            | (packet.hasPayload ? HAS_PAYLOAD : 0)
            | (packet.overtaken ? OVERTAKEN : 0);
  }

  void removeFirst() {
    head = (head + 1) & (capacity - 1);
    if (--size == 0 && capacity > MOST_IDLE_CAPACITY) {
      resize(MOST_IDLE_CAPACITY);
    }
  }

  private int start(int index) {
    return ((head + index) & (capacity - 1)) * STRIDE;
  }

  private void resize(int newCapacity) {
    long[] resized = new long[newCapacity * STRIDE];
    for (int i = 0; i < size; i++) {
      System.arraycopy(ring, start(i), resized, i * STRIDE, STRIDE);
    }
    ring = resized;
    capacity = newCapacity;
    head = 0;
  }
}
