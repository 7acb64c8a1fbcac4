package dev.replication.internal.wire;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import org.jspecify.annotations.Nullable;

/**
 * The rarer parts of a bunch. Each is a one and its ordinal in three bits; a zero ends the list.
 */
enum Extra {
  /** The hidden rate. */
  RATE,
  /** How the connection stands to the actor. */
  VIEW,
  /** The built-in references. */
  RELATIONS,
  /** The guids of all components that exist. */
  ROSTER,
  /** A component that the client may not know, with all its fields. */
  DESCRIPTION,
  /** A component that is removed, but ends only after its last calls. */
  LEAVING;

  private static final Extra[] ALL = values();

  void write(BitWriter out) {
    out.writeBits(ordinal() << 1 | 1, 4);
  }

  static @Nullable Extra read(BitReader in) {
    return in.readBit() ? ALL[BitReader.atMost(in.readBits(3), ALL.length - 1, "an extra")] : null;
  }
}
