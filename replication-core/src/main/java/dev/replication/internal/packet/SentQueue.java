package dev.replication.internal.packet;

/** Sent packets by ascending number. Unlike a deque, it is walked without an iterator. */
final class SentQueue {
  private SentPacket[] ring = new SentPacket[8];
  private int head;
  private int size;

  int size() {
    return size;
  }

  SentPacket get(int index) {
    return ring[(head + index) & (ring.length - 1)];
  }

  void addLast(SentPacket packet) {
    if (size == ring.length) {
      resize(2 * size);
    }
    ring[(head + size++) & (ring.length - 1)] = packet;
  }

  SentPacket removeFirst() {
    SentPacket first = get(0);
    head = (head + 1) & (ring.length - 1);
    if (--size == 0 && ring.length > 256) {
      resize(256);
    }
    return first;
  }

  private void resize(int capacity) {
    SentPacket[] resized = new SentPacket[capacity];
    for (int i = 0; i < size; i++) {
      resized[i] = get(i);
    }
    ring = resized;
    head = 0;
  }
}
