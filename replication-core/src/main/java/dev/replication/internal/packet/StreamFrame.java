package dev.replication.internal.packet;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.session.Session;

/** A stretch of one lane's stream within a packet. Length 0 means absent. */
final class StreamFrame {
  static final int MAX_LENGTH_BYTES = 2;
  private static final byte[] EMPTY = {};

  /** Which of the bulk lanes it belongs to, if it is theirs. */
  int lane;

  long offset;
  byte[] array = EMPTY;
  int index;
  int length;
  private byte[] own = EMPTY;

  private final int laneBits;

  StreamFrame(int laneBits) {
    this.laneBits = laneBits;
  }

  /** Returns how many bytes the lane and an offset take. Offsets go whole, so none ever wraps. */
  int positionBytes(long start) {
    return Math.max(1, (71 - Long.numberOfLeadingZeros(start << laneBits)) / 8);
  }

  void set(long offset, byte[] array, int index, int length) {
    this.offset = offset;
    this.array = array;
    this.index = index;
    this.length = length;
  }

  /** Makes this a frame of its own bytes, and returns the array that is to hold them. */
  byte[] fill(long start, int count) {
    if (own.length < count) {
      own = new byte[Math.max(count, Session.MAX_PLAINTEXT_BYTES)];
    }
    set(start, own, 0, count);
    return own;
  }

  void clear() {
    if (length > 0) {
      set(0, EMPTY, 0, 0);
    }
  }

  long end() {
    return offset + length;
  }

  /** Returns this frame's three bits of the packet's first byte. */
  int flags() {
    return length == 0 ? 0 : positionBytes(offset);
  }

  void write(BitWriter out, boolean last) {
    if (length == 0) {
      return;
    }
    out.writeBits(offset << laneBits | lane, 8 * positionBytes(offset));
    if (!last) {
      boolean wide = length >= 0x80;
      out.writeBit(wide);
      out.writeBits(length, wide ? 15 : 7);
    }
    out.writeBytes(array, index, length);
  }

  void read(BitReader in, byte[] packet, int positionBytes, boolean last) {
    if (positionBytes == 0) {
      clear();
      return;
    }
    long position = in.readBits(8 * positionBytes);
    lane = (int) (position & ((1 << laneBits) - 1));
    int count = last ? in.remainingBits() / 8 : (int) in.readBits(in.readBit() ? 15 : 7);
    if (count == 0) {
      throw new MalformedDataException("a frame of reliable data is empty");
    }
    set(position >>> laneBits, packet, in.bitPosition() / 8, count);
    in.skipBits(8L * count);
  }
}
