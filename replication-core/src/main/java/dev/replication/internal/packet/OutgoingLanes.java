package dev.replication.internal.packet;

import java.util.Arrays;
import java.util.function.ToLongFunction;

/** The outgoing data of all lanes, and how they share the room in a packet. */
final class OutgoingLanes {
  private static final int ORDERED_BYTES_PER_BULK_BYTE = 3;
  private static final int BULK_TURN_BYTES = 1_000;

  private final SendStream[] streams = new SendStream[Lane.values().length];
  private final SendStream ordered;

  /** The bytes that the bulk lanes are owed for having waited. */
  private double bulkCredit;

  private int lastBulkLane;

  /** Of all lanes, so that a flush need not look into idle ones. */
  private long backlogBytes;

  OutgoingLanes() {
    Arrays.setAll(streams, lane -> new SendStream());
    ordered = of(Lane.ORDERED);
  }

  void enqueue(Lane lane, Message message) {
    of(lane).enqueue(message);
    countBacklog();
  }

  SendStream of(Lane lane) {
    return streams[lane.ordinal()];
  }

  boolean hasWaiting() {
    return backlogBytes > 0 && (ordered.hasWaiting() || nextBulkLane() >= 0);
  }

  long waitingBytes() {
    return backlogBytes == 0 ? 0 : sum(SendStream::waitingBytes);
  }

  long backlogBytes() {
    return backlogBytes;
  }

  /** Gives the packet as much waiting data as fits in {@code room} bytes. */
  void fill(Packet packet, int room) {
    if (bulkCredit >= BULK_TURN_BYTES) {
      take(ordered, packet.ordered, takeBulk(packet.bulk, room));
    } else {
      takeBulk(packet.bulk, take(ordered, packet.ordered, room));
    }
    double earned = (double) packet.ordered.length / ORDERED_BYTES_PER_BULK_BYTE;
    bulkCredit = nextBulkLane() < 0 ? 0 : Math.max(0, bulkCredit + earned - packet.bulk.length);
  }

  void acknowledge(SentPacket packet) {
    if (packet.orderedLength + packet.bulkLength > 0) {
      ordered.acknowledge(packet.orderedOffset, packet.orderedLength);
      streams[packet.bulkLane].acknowledge(packet.bulkOffset, packet.bulkLength);
      countBacklog();
    }
  }

  void resend(SentPacket packet) {
    ordered.resend(packet.orderedOffset, packet.orderedLength);
    streams[packet.bulkLane].resend(packet.bulkOffset, packet.bulkLength);
  }

  /** Makes about {@code bytes} of the earliest unacknowledged data wait again. */
  void resendFirst(int bytes) {
    long busy = Math.max(1, sum(stream -> Math.min(1, stream.backlogBytes())));
    for (SendStream stream : streams) {
      stream.resendFirst((int) (bytes / busy));
    }
  }

  long ownBytes() {
    return backlogBytes == 0 ? 0 : sum(SendStream::ownBytes);
  }

  void abandon() {
    Arrays.stream(streams).forEach(SendStream::abandon);
    countBacklog();
  }

  private int takeBulk(StreamFrame frame, int room) {
    int lane = nextBulkLane();
    if (lane < 0) {
      return room;
    }
    frame.lane = lane;
    int left = take(streams[lane], frame, room);
    lastBulkLane = frame.length > 0 ? lane : lastBulkLane;
    return left;
  }

  /** Returns the bulk lane whose turn it is, or -1 if none has anything to send. */
  private int nextBulkLane() {
    for (int step = 1; step <= Lane.BULK.size(); step++) {
      int lane = (lastBulkLane + step) % Lane.BULK.size();
      if (streams[lane].hasWaiting()) {
        return lane;
      }
    }
    return -1;
  }

  /** Fills one frame, and returns the room that is left. */
  private static int take(SendStream stream, StreamFrame frame, int room) {
    if (!stream.hasWaiting()) {
      return room;
    }
    int header = frame.positionBytes(stream.nextOffset()) + StreamFrame.MAX_LENGTH_BYTES;
    if (room <= header) {
      return room;
    }
    stream.take(frame, room - header);
    return room - header - frame.length;
  }

  private void countBacklog() {
    backlogBytes = sum(SendStream::backlogBytes);
  }

  private long sum(ToLongFunction<SendStream> figure) {
    long sum = 0;
    for (SendStream stream : streams) {
      sum += figure.applyAsLong(stream);
    }
    return sum;
  }
}
