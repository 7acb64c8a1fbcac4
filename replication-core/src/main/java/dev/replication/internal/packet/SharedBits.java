package dev.replication.internal.packet;

import dev.replication.internal.bits.BitWriter;

/** Bits that never change, so that the lanes of many connections can refer to one copy. */
public final class SharedBits extends Shared {
  private final byte[] array;
  private final int bitLength;

  /** Copies the bits of {@code source} from one position up to another. */
  public SharedBits(Ledger ledger, BitWriter source, int fromBit, int toBit) {
    super(ledger, (toBit - fromBit + 7) / 8);
    bitLength = toBit - fromBit;
    BitWriter copy = new BitWriter((bitLength + 7) / 8);
    copy.append(source.array(), fromBit, bitLength);
    array = copy.array();
  }

  /** Returns the bits, for reading. */
  public byte[] array() {
    return array;
  }

  /** Returns how many bits there are. */
  public int bitLength() {
    return bitLength;
  }
}
