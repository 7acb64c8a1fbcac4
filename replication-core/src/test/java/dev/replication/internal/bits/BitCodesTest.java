package dev.replication.internal.bits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.StringLength;

class BitCodesTest {
  @Property(tries = 2_000, seed = "1")
  void aNumberIsReadBackAtAnyOffsetWhateverFollows(
      @ForAll @LongRange(max = (1L << 61) - 1) long bits,
      @ForAll @IntRange(max = 61) int shift,
      @ForAll @IntRange(max = 7) int order,
      @ForAll @IntRange(max = 7) int offset,
      @ForAll long following) {
    BitWriter out = new BitWriter();
    out.writeBits(-1, offset);
    out.writeExpGolomb(bits >>> shift, order);
    out.writeBits(following, 64);
    BitReader in = new BitReader(out.toByteArray());
    in.skipBits(offset);

    assertThat(in.readExpGolomb(order)).isEqualTo(bits >>> shift);
    assertThat(in.readBits(64)).isEqualTo(following);
  }

  @Property(seed = "1")
  void aNumberThatIsCutShortIsRefusedThoughTheArrayHoldsTheRest(
      @ForAll @LongRange(max = 1L << 30) long value, @ForAll @IntRange(max = 7) int order) {
    BitWriter out = new BitWriter();
    out.writeExpGolomb(value, order);
    BitReader in = new BitReader();
    in.reset(out.array(), 0, out.byteLength() - 1);

    assertThatThrownBy(() -> in.readExpGolomb(order)).isInstanceOf(MalformedDataException.class);
  }

  @Property(seed = "1")
  void aShortTextIsReadBackOnEitherSideOfAscii(
      @ForAll @StringLength(max = 40) @CharRange(from = 0, to = 0x81) String text,
      @ForAll @IntRange(max = 7) int offset) {
    BitWriter out = new BitWriter();
    out.writeBits(0, offset);
    out.writeString(text);
    BitReader in = new BitReader(out.toByteArray());
    in.skipBits(offset);

    assertThat(in.readString()).isEqualTo(text);
  }
}
