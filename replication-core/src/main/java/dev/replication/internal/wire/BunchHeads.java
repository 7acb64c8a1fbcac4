package dev.replication.internal.wire;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import org.jspecify.annotations.Nullable;

/**
 * What stands before each bunch of a payload: its kind, its baseline and its slot. These differ
 * from one connection to the next, while the bunch itself is shared. Slots rise.
 *
 * <pre>
 * head = 0 gap                           predicted, at the age of the last predicted one
 *      | 1 0 change gap                  predicted, at another age
 *      | 1 1 0 gap                       whole
 *      | 1 1 1 0 gap                     spawn
 *      | 1 1 1 1                         the end of the bunches
 * gap  = expGolomb(slots passed over, order)
 * change = expGolomb(zigzag(change of age) - 1, 1)
 * </pre>
 *
 * An age is the payload's tick less the baseline's.
 */
public final class BunchHeads {
  /** The most bits that a head takes. */
  public static final int MAX_BITS = 80;

  private static final int ORDER_BITS = 3;

  /** Actors that are due in turns are a tick apart, so a change of one takes only two bits. */
  private static final int CHANGE_ORDER = 1;

  private int gapOrder;
  private int slot;
  private long age;

  /** Makes one, to be started for each payload. */
  public BunchHeads() {}

  /** Starts writing a payload whose slots are about this far apart, at the age of its reference. */
  public void startWriting(BitWriter out, int meanGap, long firstAge) {
    gapOrder = Math.min((1 << ORDER_BITS) - 1, 31 - Integer.numberOfLeadingZeros(meanGap | 1));
    out.writeBits(gapOrder, ORDER_BITS);
    slot = -1;
    age = firstAge;
  }

  /** Writes a head. The age counts only for a predicted bunch. */
  public void write(BitWriter out, BunchKind kind, long nextAge, int nextSlot) {
    if (kind != BunchKind.PREDICTED) {
      out.writeBits(kind == BunchKind.WHOLE ? 0b011 : 0b0111, kind == BunchKind.WHOLE ? 3 : 4);
    } else if (nextAge == age) {
      out.writeBit(false);
    } else {
      out.writeBits(0b01, 2);
      out.writeExpGolomb(BitWriter.zigzag(nextAge - age) - 1, CHANGE_ORDER);
      age = nextAge;
    }
    out.writeExpGolomb(nextSlot - slot - 1, gapOrder);
    slot = nextSlot;
  }

  /** Ends the bunches. */
  public void writeEnd(BitWriter out) {
    out.writeBits(0b1111, 4);
  }

  /** Starts reading a payload. */
  public void startReading(BitReader in, long firstAge) {
    gapOrder = (int) in.readBits(ORDER_BITS);
    slot = -1;
    age = firstAge;
  }

  /** Reads a head, and returns its kind, or null at the end. */
  public @Nullable BunchKind read(BitReader in) {
    BunchKind kind = BunchKind.PREDICTED;
    if (in.readBit()) {
      if (!in.readBit()) {
        age += BitReader.unzigzag(in.readExpGolomb(CHANGE_ORDER) + 1);
      } else if (!in.readBit()) {
        kind = BunchKind.WHOLE;
      } else if (!in.readBit()) {
        kind = BunchKind.SPAWN;
      } else {
        return null;
      }
    }
    slot = BitReader.atMost(slot + 1L + in.readExpGolomb(gapOrder), Integer.MAX_VALUE, "a slot");
    return kind;
  }

  /** Returns the slot of the head last read. */
  public int slot() {
    return slot;
  }

  /** Returns its age, if it is a predicted one. */
  public long age() {
    return age;
  }
}
