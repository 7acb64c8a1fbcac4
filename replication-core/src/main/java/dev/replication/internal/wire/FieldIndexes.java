package dev.replication.internal.wire;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;

/**
 * Names the fields in a list, in rising order. A small class spends one bit on each of its fields;
 * a large one writes {@code gamma} of each step, and a step of zero at the end.
 */
final class FieldIndexes {
  /** Stands for "before the first field" and for "no more fields". */
  static final int NONE = -1;

  private static final int MAX_FIELDS_FOR_MASK = 12;

  private FieldIndexes() {}

  static void write(BitWriter out, int fieldCount, int previous, int field) {
    int step = field - previous;
    if (fieldCount <= MAX_FIELDS_FOR_MASK) {
      out.writeBits(1L << (step - 1), step);
    } else {
      out.writeGamma(step);
    }
  }

  static void writeEnd(BitWriter out, int fieldCount, int previous) {
    if (fieldCount <= MAX_FIELDS_FOR_MASK) {
      out.writeBits(0, fieldCount - 1 - previous);
    } else {
      out.writeGamma(0);
    }
  }

  static int read(BitReader in, int fieldCount, int previous) {
    if (fieldCount > MAX_FIELDS_FOR_MASK) {
      int step =
          BitReader.atMost(in.readGamma(), fieldCount - 1 - previous, "a step between fields");
      return step == 0 ? NONE : previous + step;
    }
    for (int field = previous + 1; field < fieldCount; field++) {
      if (in.readBit()) {
        return field;
      }
    }
    return NONE;
  }
}
