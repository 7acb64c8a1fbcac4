package dev.replication.internal.channel;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;

/** Why a channel closes. Two bits on the wire. */
enum CloseReason {
  IRRELEVANT,
  DESTROYED,
  LEVEL_UNLOADED,
  TORN_OFF;

  private static final CloseReason[] ALL = values();

  static CloseReason read(BitReader in) {
    return ALL[(int) in.readBits(2)];
  }

  void write(BitWriter out) {
    out.writeBits(ordinal(), 2);
  }
}
