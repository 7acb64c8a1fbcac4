package dev.replication.internal.packet;

import dev.replication.internal.bits.BitWriter;
import java.util.ArrayList;
import java.util.List;

/** A message for a lane: bits of its own, with long runs of {@link SharedBits} spliced in. */
public final class Message {
  /** Copying a shorter run takes less memory than referring to it. */
  private static final int LEAST_SPLICED_BYTES = 256;

  /** So many bytes of a source, from a bit on, stand before the own byte {@code at}. */
  record Splice(int at, SharedBits source, int fromBit, int length) {}

  final List<Splice> splices = new ArrayList<>(0);
  private final BitWriter own = new BitWriter();
  private int splicedBytes;

  /** Returns where to write what comes next. */
  public BitWriter bits() {
    return own;
  }

  /** Appends shared bits. They need not start or end on a byte. */
  public void append(SharedBits source) {
    int head = -own.bitLength() & 7;
    int length = (source.bitLength() - head) / 8;
    if (length < LEAST_SPLICED_BYTES) {
      own.append(source.array(), 0, source.bitLength());
      return;
    }
    own.append(source.array(), 0, head);
    splices.add(new Splice(own.byteLength(), source, head, length));
    splicedBytes += length;
    int tail = head + 8 * length;
    own.append(source.array(), tail, source.bitLength() - tail);
  }

  /** Returns the length on the wire. */
  public int byteLength() {
    return own.byteLength() + splicedBytes;
  }

  /** Empties the message, and keeps at most this much memory. */
  public void clear(int keptBytes) {
    own.resetAndShrinkTo(keptBytes);
    splices.clear();
    splicedBytes = 0;
  }
}
