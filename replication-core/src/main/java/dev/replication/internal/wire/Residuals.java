package dev.replication.internal.wire;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.snapshot.Motion;
import dev.replication.internal.world.StateLayout;
import java.util.Arrays;

/**
 * Signed numbers that are usually small, such as the errors of a prediction. Each is zigzagged, and
 * written after its width in bits.
 *
 * <pre>
 * number = expGolomb(w, 2), then the w - 1 bits below the highest
 * vector = 0 bits(w, 4) x y      w is 1 to 15, and z is 0
 *        | 1 0                   all three are 0
 *        | 1 1 expGolomb(w - 1, 3), then 0 x y z | 1 0 x | 1 1 x y
 * rate   = 0 vector of parts | 1 vector of whole steps
 * </pre>
 */
final class Residuals {
  private static final int NUMBER_ORDER = 2;
  private static final int PAIR_WIDTH_BITS = 4;
  private static final int VECTOR_ORDER = 3;

  private Residuals() {}

  static void writeNumber(BitWriter out, long number) {
    long code = BitWriter.zigzag(number);
    int width = widthOf(code);
    out.writeExpGolomb(width, NUMBER_ORDER);
    out.writeBits(code, Math.max(0, width - 1));
  }

  static long readNumber(BitReader in) {
    int width = BitReader.atMost(in.readExpGolomb(NUMBER_ORDER), Long.SIZE, "a number's width");
    return width == 0 ? 0 : BitReader.unzigzag((1L << (width - 1)) | in.readBits(width - 1));
  }

  static void writeVector(BitWriter out, long x, long y, long z) {
    long first = BitWriter.zigzag(x);
    long second = BitWriter.zigzag(y);
    long third = BitWriter.zigzag(z);
    int width = widthOf(first | second | third);
    if (width == 0) {
      out.writeBits(0b01, 2);
    } else if (z == 0 && width < 1 << PAIR_WIDTH_BITS) {
      long pair = first | (second << width);
      out.writeBits(((pair << PAIR_WIDTH_BITS) | width) << 1, 1 + PAIR_WIDTH_BITS + 2 * width);
    } else {
      out.writeBits(0b11, 2);
      out.writeExpGolomb(width - 1, VECTOR_ORDER);
      out.writeBits(z != 0 ? 0 : y == 0 ? 0b01 : 0b11, z != 0 ? 1 : 2);
      out.writeBits(first, width);
      out.writeBits(second, (y | z) == 0 ? 0 : width);
      out.writeBits(third, z == 0 ? 0 : width);
    }
  }

  static long[] readVector(BitReader in) {
    long[] vector = new long[StateLayout.AXES];
    int width = 0;
    int axes = 2;
    if (!in.readBit()) {
      width = (int) in.readBits(PAIR_WIDTH_BITS);
    } else if (in.readBit()) {
      width = 1 + BitReader.atMost(in.readExpGolomb(VECTOR_ORDER), 63, "a vector's width");
      axes = !in.readBit() ? 3 : in.readBit() ? 2 : 1;
    }
    for (int axis = 0; axis < axes; axis++) {
      vector[axis] = BitReader.unzigzag(in.readBits(width));
    }
    return vector;
  }

  static void writeRate(BitWriter out, long x, long y, long z) {
    boolean whole = (x | y | z) % Motion.RATE_PARTS == 0;
    int unit = whole ? Motion.RATE_PARTS : 1;
    out.writeBit(whole);
    writeVector(out, x / unit, y / unit, z / unit);
  }

  static long[] readRate(BitReader in) {
    int unit = in.readBit() ? Motion.RATE_PARTS : 1;
    long[] rate = readVector(in);
    Arrays.setAll(rate, axis -> rate[axis] * unit);
    return rate;
  }

  private static int widthOf(long code) {
    return Long.SIZE - Long.numberOfLeadingZeros(code);
  }
}
