package dev.replication.internal.wire;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;

/** What comes next in a message of the ordered lane: a one for a call, or a zero and three bits. */
public enum Op {
  /** The end of the message. */
  END,
  /** A bunch that the following calls need. */
  STATE,
  /** The end of a replica. */
  CLOSE,
  /** A pause until so many messages of a bulk lane have been applied. */
  AWAIT_BULK,
  /** A message about logins, maps or levels. */
  CONTROL,
  /** The end of a component, after its last call. */
  END_COMPONENT,
  /** The {@link Answer} to a client's call. */
  ANSWER,
  /** A reliable RPC. */
  CALL;

  private static final Op[] ALL = values();

  /** Reads one. */
  public static Op read(BitReader in) {
    return in.readBit()
        ? CALL
        : ALL[BitReader.atMost(in.readBits(3), ANSWER.ordinal(), "an operation")];
  }

  void write(BitWriter out) {
    out.writeBit(this == CALL);
    if (this != CALL) {
      out.writeBits(ordinal(), 3);
    }
  }
}
