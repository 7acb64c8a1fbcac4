package dev.replication.internal.packet;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;

/**
 * The parts of one packet's plaintext. An instance is reused for packet after packet.
 *
 * <pre>
 * byte     bit 0: payload   bit 1: ack   bits 2-4, 5-7: bytes in the ORDERED and BULK positions
 * ack      see AckFrame
 * ORDERED  offset, length, bytes     the last part of a packet has no length
 * BULK     lane and offset, length, bytes
 * payload  the rest
 * </pre>
 */
final class Packet {
  static final int FLAG_BYTES = 1;

  private static final int PAYLOAD = 1;
  private static final int ACK = 2;
  private static final int ORDERED_SHIFT = 2;
  private static final int BULK_SHIFT = 5;
  private static final int POSITION_MASK = 7;

  final AckFrame ack = new AckFrame();
  final StreamFrame ordered = new StreamFrame(0);
  final StreamFrame bulk = new StreamFrame(Lane.BULK_BITS);
  boolean hasAck;
  boolean hasPayload;

  /** Only a bare acknowledgement may go unanswered; otherwise two ends would never fall silent. */
  boolean wantsAck() {
    return hasPayload || !hasAck || ack.wantsAck || ordered.length > 0 || bulk.length > 0;
  }

  /** Starts a packet. What is left of it afterwards decides how much lane data to take. */
  void writeStart(BitWriter out) {
    out.reset();
    out.writeBits(0, 8 * FLAG_BYTES);
    if (hasAck) {
      ack.write(out);
    }
  }

  /** Writes the lane frames and fills in the flags. The payload, if any, follows. */
  void writeRest(BitWriter out) {
    ordered.write(out, !hasPayload && bulk.length == 0);
    bulk.write(out, !hasPayload);
    int parts = (hasPayload ? PAYLOAD : 0) | (hasAck ? ACK : 0);
    out.array()[0] = (byte) (parts | ordered.flags() << ORDERED_SHIFT | bulk.flags() << BULK_SHIFT);
  }

  /** Reads a whole packet, and leaves {@code in} at its payload. */
  void read(BitReader in, byte[] plaintext, int length) {
    in.reset(plaintext, 0, length);
    int flags = (int) in.readBits(8 * FLAG_BYTES);
    hasPayload = (flags & PAYLOAD) != 0;
    hasAck = (flags & ACK) != 0;
    if (hasAck) {
      ack.read(in);
    }
    int bulkPositionBytes = flags >>> BULK_SHIFT;
    int orderedPositionBytes = (flags >>> ORDERED_SHIFT) & POSITION_MASK;
    ordered.read(in, plaintext, orderedPositionBytes, !hasPayload && bulkPositionBytes == 0);
    bulk.read(in, plaintext, bulkPositionBytes, !hasPayload);
    if (!hasPayload && in.remainingBits() > 0) {
      throw new MalformedDataException("a packet goes on after its last part");
    }
  }
}
