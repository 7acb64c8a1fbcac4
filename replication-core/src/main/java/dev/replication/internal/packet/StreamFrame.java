package dev.replication.internal.packet;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.session.Session;

/** A stretch of one lane's stream within a packet. Length 0 means absent. */
final class StreamFrame {
  static final int MAX_LENGTH_BYTES = 2;
  private static final byte[] EMPTY = {};

  long offset;
  byte[] array = EMPTY;
  int index;
  int length;
  private byte[] own = EMPTY;

  /** Returns how many bytes an offset takes. Offsets go whole, so no counter ever wraps. */
  static int offsetBytes(long offset) {
    return Math.max(1, (71 - Long.numberOfLeadingZeros(offset)) / 8);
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
    return length == 0 ? 0 : offsetBytes(offset);
  }

  void write(BitWriter out, boolean last) {
    if (length == 0) {
      return;
    }
    out.writeBits(offset, 8 * offsetBytes(offset));
    if (!last) {
      boolean wide = length >= 0x80;
      out.writeBit(wide);
      out.writeBits(length, wide ? 15 : 7);
    }
    out.writeBytes(array, index, length);
  }

  void read(BitReader in, byte[] packet, int offsetBytes, boolean last) {
    if (offsetBytes == 0) {
      clear();
      return;
    }
    long start = in.readBits(8 * offsetBytes);
    int count = last ? in.remainingBits() / 8 : (int) in.readBits(in.readBit() ? 15 : 7);
    if (count == 0) {
      throw new MalformedDataException("a frame of reliable data is empty");
    }
    set(start, packet, in.bitPosition() / 8, count);
    in.skipBits(8L * count);
  }
}
