package dev.replication.internal.channel;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;

/** How a bunch is encoded. On the wire a kind is as many zeros as its ordinal, then a one. */
enum BunchKind {
  /** Every predicted field went where predicted, and nothing else changed. */
  AS_PREDICTED,
  /** As {@link #AS_PREDICTED}, but for a correction of the location. */
  STEERED,
  /** A list of corrections and other changed fields. */
  CORRECTED,
  /** Not a bunch: the next slot is not the next in the reference's list, so its gap follows. */
  JUMP,
  /** The location is predicted and perhaps corrected; all else is as in the newer baseline. */
  HELD,
  /** A list of changed fields with their whole values. */
  CHANGED,
  /** Not a bunch: the two baselines that predictions use from here on in this packet. */
  BASELINES,
  /** Everything needed to create the replica. */
  SPAWN,
  /** Not a bunch: the end of the list. */
  END;

  private static final BunchKind[] ALL = values();

  boolean isPredicted() {
    return this == AS_PREDICTED || this == STEERED || this == CORRECTED || this == HELD;
  }

  void write(BitWriter out) {
    out.writeBits(1L << ordinal(), ordinal() + 1);
  }

  static BunchKind read(BitReader in) {
    for (BunchKind kind : ALL) {
      if (in.readBit()) {
        return kind;
      }
    }
    throw new MalformedDataException("a bunch is of no known kind");
  }
}
