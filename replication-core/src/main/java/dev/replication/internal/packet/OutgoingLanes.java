package dev.replication.internal.packet;

/** Both lanes' outgoing data, and how they share the room in a packet. */
final class OutgoingLanes {
  private static final int ORDERED_BYTES_PER_BULK_BYTE = 3;
  private static final int BULK_TURN_BYTES = 1_000;

  final SendStream ordered = new SendStream();
  final SendStream bulk = new SendStream();

  /** The bytes that BULK is owed for having waited. */
  private double bulkCredit;

  /** Of both lanes, so that a flush need not look into idle ones. */
  private long backlogBytes;

  void enqueue(Lane lane, Message message) {
    of(lane).enqueue(message);
    countBacklog();
  }

  SendStream of(Lane lane) {
    return lane == Lane.ORDERED ? ordered : bulk;
  }

  boolean hasWaiting() {
    return backlogBytes > 0 && (ordered.hasWaiting() || bulk.hasWaiting());
  }

  long waitingBytes() {
    return backlogBytes == 0 ? 0 : ordered.waitingBytes() + bulk.waitingBytes();
  }

  long backlogBytes() {
    return backlogBytes;
  }

  /** Gives the packet as much waiting data as fits in {@code room} bytes. */
  void fill(Packet packet, int room) {
    if (bulkCredit >= BULK_TURN_BYTES) {
      take(ordered, packet.ordered, take(bulk, packet.bulk, room));
    } else {
      take(bulk, packet.bulk, take(ordered, packet.ordered, room));
    }
    double earned = (double) packet.ordered.length / ORDERED_BYTES_PER_BULK_BYTE;
    bulkCredit = bulk.hasWaiting() ? Math.max(0, bulkCredit + earned - packet.bulk.length) : 0;
  }

  /** Fills one frame, and returns the room that is left. */
  static int take(SendStream stream, StreamFrame frame, int room) {
    if (!stream.hasWaiting()) {
      return room;
    }
    int header = StreamFrame.offsetBytes(stream.nextOffset()) + StreamFrame.MAX_LENGTH_BYTES;
    if (room <= header) {
      return room;
    }
    stream.take(frame, room - header);
    return room - header - frame.length;
  }

  void acknowledge(SentPacket packet) {
    if (packet.orderedLength + packet.bulkLength > 0) {
      ordered.acknowledge(packet.orderedOffset, packet.orderedLength);
      bulk.acknowledge(packet.bulkOffset, packet.bulkLength);
      countBacklog();
    }
  }

  void resend(SentPacket packet) {
    ordered.resend(packet.orderedOffset, packet.orderedLength);
    bulk.resend(packet.bulkOffset, packet.bulkLength);
  }

  /** Makes about {@code bytes} of the earliest unacknowledged data wait again. */
  void resendFirst(int bytes) {
    int each = ordered.backlogBytes() > 0 && bulk.backlogBytes() > 0 ? bytes / 2 : bytes;
    ordered.resendFirst(each);
    bulk.resendFirst(each);
  }

  private void countBacklog() {
    backlogBytes = ordered.backlogBytes() + bulk.backlogBytes();
  }

  long ownBytes() {
    return backlogBytes == 0 ? 0 : ordered.ownBytes() + bulk.ownBytes();
  }

  void abandon() {
    ordered.abandon();
    bulk.abandon();
    countBacklog();
  }
}
