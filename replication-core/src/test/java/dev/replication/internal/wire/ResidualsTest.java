package dev.replication.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.snapshot.Motion;
import java.math.BigInteger;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class ResidualsTest {
  /** Every width is as likely as any other, and a zero axis has forms of its own. */
  @Provide
  Arbitrary<Long> numbers() {
    Arbitrary<Long> anyWidth =
        Combinators.combine(
                Arbitraries.randomValue(random -> random.nextLong()),
                Arbitraries.integers().between(0, 63))
            .as((bits, shift) -> bits >> shift);
    return Arbitraries.oneOf(
            anyWidth,
            Arbitraries.longs().between(-20_000, 20_000),
            Arbitraries.of(
                0L, 0L, 0L, 16_383L, 16_384L, -16_384L, -16_385L, Long.MIN_VALUE, Long.MAX_VALUE))
        .withoutEdgeCases();
  }

  @Property(seed = "1")
  void allThreeKindsAreReadBackInARowAtAnyOffset(
      @ForAll("numbers") long x,
      @ForAll("numbers") long y,
      @ForAll("numbers") long z,
      @ForAll @IntRange(max = 63) int offset,
      @ForAll long following) {
    int parts = Motion.RATE_PARTS;
    BitWriter out = new BitWriter();
    out.writeBits(-1, offset);
    Residuals.writeNumber(out, x);
    Residuals.writeVector(out, x, y, z);
    Residuals.writeRate(out, x, y, z);
    Residuals.writeRate(out, x * parts, y * parts, z * parts);
    out.writeBits(following, 64);
    BitReader in = new BitReader(out.toByteArray());
    in.skipBits(offset);

    assertThat(Residuals.readNumber(in)).isEqualTo(x);
    assertThat(Residuals.readVector(in)).containsExactly(x, y, z);
    assertThat(Residuals.readRate(in)).containsExactly(x, y, z);
    assertThat(Residuals.readRate(in)).containsExactly(x * parts, y * parts, z * parts);
    assertThat(in.readBits(64)).isEqualTo(following);
  }

  @Property(seed = "1")
  void eachTakesTheBitsThatItsLayoutSays(
      @ForAll("numbers") long x, @ForAll("numbers") long y, @ForAll("numbers") long z) {
    BitWriter number = new BitWriter();
    Residuals.writeNumber(number, x);
    BitWriter vector = new BitWriter();
    Residuals.writeVector(vector, x, y, z);

    assertThat(number.bitLength())
        .isEqualTo(expGolombBits(width(x), 2) + Math.max(0, width(x) - 1));
    assertThat(vector.bitLength()).isEqualTo(vectorBits(x, y, z));
  }

  @Property(seed = "1")
  void aVectorThatIsCutShortIsRefused(
      @ForAll("numbers") long x, @ForAll("numbers") long y, @ForAll("numbers") long z) {
    BitWriter out = new BitWriter();
    Residuals.writeVector(out, x, y, z);
    BitReader in = new BitReader();
    in.reset(out.array(), 0, out.byteLength() - 1);

    assertThatThrownBy(() -> Residuals.readVector(in)).isInstanceOf(MalformedDataException.class);
  }

  @Example
  void aWidthPastSixtyFourIsRefused() {
    BitWriter number = new BitWriter();
    number.writeExpGolomb(65, 2);
    BitWriter vector = new BitWriter();
    vector.writeBits(0b11, 2);
    vector.writeExpGolomb(64, 3);

    assertThatThrownBy(() -> Residuals.readNumber(new BitReader(number.toByteArray())))
        .hasMessageContaining("a number's width");
    assertThatThrownBy(() -> Residuals.readVector(new BitReader(vector.toByteArray())))
        .hasMessageContaining("a vector's width");
  }

  private static int vectorBits(long x, long y, long z) {
    int width = Math.max(width(x), Math.max(width(y), width(z)));
    if (width == 0) {
      return 2;
    }
    if (z == 0 && width <= 15) {
      return 5 + 2 * width;
    }
    return 2
        + expGolombBits(width - 1, 3)
        + (z != 0 ? 1 + 3 * width : 2 + (y != 0 ? 2 : 1) * width);
  }

  /** The bits of a number in two's complement, its sign included. */
  private static int width(long number) {
    return number == 0 ? 0 : BigInteger.valueOf(number).bitLength() + 1;
  }

  private static int expGolombBits(int value, int order) {
    return 2 * BigInteger.valueOf((value >> order) + 1).bitLength() - 1 + order;
  }
}
