package dev.replication.internal.wire;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;

/** Why a slot closes. Two bits on the wire. */
public enum CloseReason {
  /** The client may no longer see the actor. */
  IRRELEVANT,
  /** The actor was destroyed. */
  DESTROYED,
  /** Its level is gone. */
  LEVEL_UNLOADED,
  /** The replica is the client's own from now on. */
  TORN_OFF;

  private static final CloseReason[] ALL = values();

  /** Reads one. */
  public static CloseReason read(BitReader in) {
    return ALL[(int) in.readBits(2)];
  }

  /** Writes it. */
  public void write(BitWriter out) {
    out.writeBits(ordinal(), 2);
  }
}
