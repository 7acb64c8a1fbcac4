package dev.replication.internal.channel;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.state.StateLayout;

/**
 * Three signed numbers at one shared width.
 *
 * <pre>
 * expGolomb(width, 2); if the width is not 0: 0 for two axes, 10 for one, 11 for three;
 * then each of those axes zigzagged in width bits. The axes left out are 0.
 * </pre>
 */
final class Vectors {
  private static final int WIDTH_ORDER = 2;

  /** Two axes of this width, the commonest case, are written in one step. */
  private static final int MAX_PAIR_WIDTH = 27;

  private Vectors() {}

  static int width(long x, long y, long z) {
    return 64
        - Long.numberOfLeadingZeros(
            BitWriter.zigzag(x) | BitWriter.zigzag(y) | BitWriter.zigzag(z));
  }

  static void write(BitWriter out, long x, long y, long z) {
    int width = width(x, y, z);
    out.writeExpGolomb(width, WIDTH_ORDER);
    if (width == 0) {
      return;
    }
    if (z == 0 && y != 0 && width <= MAX_PAIR_WIDTH) {
      out.writeBits(
          (BitWriter.zigzag(x) << 1) | (BitWriter.zigzag(y) << (width + 1)), 2 * width + 1);
      return;
    }
    int axes = z != 0 ? 3 : y != 0 ? 2 : 1;
    out.writeBit(axes != 2);
    if (axes != 2) {
      out.writeBit(axes == 3);
    }
    out.writeBits(BitWriter.zigzag(x), width);
    if (axes >= 2) {
      out.writeBits(BitWriter.zigzag(y), width);
    }
    if (axes == 3) {
      out.writeBits(BitWriter.zigzag(z), width);
    }
  }

  static void read(BitReader in, long[] into, int offset) {
    int width = BitReader.atMost(in.readExpGolomb(WIDTH_ORDER), 64, "a vector's width");
    int axes = width == 0 ? 0 : !in.readBit() ? 2 : in.readBit() ? 3 : 1;
    for (int axis = 0; axis < StateLayout.AXES; axis++) {
      into[offset + axis] = axis < axes ? BitReader.unzigzag(in.readBits(width)) : 0;
    }
  }
}
