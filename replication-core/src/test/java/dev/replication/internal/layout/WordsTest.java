package dev.replication.internal.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.replication.Actor;
import dev.replication.Quantize;
import dev.replication.RepNotify;
import dev.replication.Replicated;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class WordsTest {
  enum Stance {
    STANDING,
    PRONE {}
  }

  static class Words extends Actor {
    @Replicated private boolean flag;
    @Replicated private byte tiny;
    @Replicated private char letter;
    @Replicated private short small;
    @Replicated private int count;
    @Replicated private long large;
    @Replicated private float single;
    @Replicated private double precise;
    @Replicated private Stance stance;

    @Replicated
    @Quantize(min = -0.7, max = 0.33, step = 0.1)
    private float lean;

    @Replicated
    @Quantize(min = 0, max = 100)
    private int percent;

    @RepNotify(always = true)
    int pulse;

    void onRepPulse() {}
  }

  private static final RepLayout LAYOUT = FakeDriver.layoutOf(Words.class);

  private final Mirror<Words> mirror = new Mirror<>(Words.class, LAYOUT);
  private final Words original = mirror.original;
  private final Words replica = mirror.replica;

  @Property(tries = 300, seed = "1")
  void everyPrimitiveKeepsItsBits(@ForAll long bits, @ForAll Stance stance) {
    original.flag = bits < 0;
    original.tiny = (byte) bits;
    original.letter = (char) bits;
    original.small = (short) bits;
    original.count = (int) bits;
    original.large = bits;
    original.single = Float.intBitsToFloat((int) bits);
    original.precise = Double.longBitsToDouble(bits);
    original.stance = bits % 3 == 0 ? null : stance;

    mirror.sendChanges();

    assertThat(List.of(replica.flag, replica.tiny, replica.letter, replica.small, replica.count))
        .isEqualTo(List.of(bits < 0, (byte) bits, (char) bits, (short) bits, (int) bits));
    assertThat(replica.large).isEqualTo(bits);
    assertThat(Float.floatToRawIntBits(replica.single)).isEqualTo((int) bits);
    assertThat(Double.doubleToRawLongBits(replica.precise)).isEqualTo(bits);
    assertThat(replica.stance).isEqualTo(original.stance);
    assertThat(mirror.sample(true)).isEmpty();
  }

  @Test
  void negativeZeroIsAChangeAndAnUnchangedNanIsNot() {
    original.single = -0f;
    original.precise = Double.NaN;

    assertThat(mirror.sample(true)).containsExactly("precise", "single");
    assertThat(mirror.sample(true)).isEmpty();
  }

  @Test
  void quantizedFloatIsExactAtZeroAndBothEnds() {
    for (float exact : new float[] {-0.7f, 0, 0.33f}) {
      original.lean = exact;
      mirror.sendChanges();
      assertThat(replica.lean).isEqualTo(exact);
    }
    assertThat(mirror.server.clamped).isEmpty();
  }

  @Test
  void changeWithinOneStepIsNoChange() {
    original.lean = 0.21f;
    mirror.sendChanges();
    original.lean = 0.19f;

    assertThat(mirror.sample(true)).isEmpty();
    assertThat(replica.lean).isEqualTo(0.2f);
  }

  @Test
  void valueOutOfRangeIsReportedEvenIfItsWordStaysTheSame() {
    original.percent = 100;
    mirror.sendChanges();
    original.percent = 250;
    mirror.sendChanges();

    assertThat(replica.percent).isEqualTo(100);
    assertThat(mirror.server.clamped).containsExactly("Words.percent=250.0");
  }

  @Test
  void smallNumbersAreShortOnTheWire() {
    assertThat(bitsOf("count", -3)).isEqualTo(5);
    assertThat(bitsOf("large", 100)).isEqualTo(11);
    assertThat(bitsOf("percent", 100)).isEqualTo(7);
    assertThat(bitsOf("stance", 2)).isEqualTo(2);
  }

  @Test
  void wordThatTheFieldCannotHoldIsMalformed() {
    Map<String, Long> unfit = Map.of("stance", 3L, "count", 1L << 40, "percent", 101L);
    unfit.forEach(
        (name, word) -> {
          RepField field = LAYOUT.field(name);
          BitWriter out = new BitWriter();
          field.writeWord(out, word);
          assertThat(field.isValidWord(word)).isFalse();
          assertThatThrownBy(() -> field.readWord(new BitReader(out.toByteArray())))
              .isInstanceOf(MalformedDataException.class);
        });
  }

  @Test
  void onlyWholeNumbersWideEnoughToGainArePredictable() {
    assertThat(IntStream.range(0, LAYOUT.fieldCount()).mapToObj(LAYOUT::field))
        .filteredOn(RepField::isPredictable)
        .extracting(RepField::name)
        .containsExactlyInAnyOrder("count", "large", "percent", "small", "tiny", "pulse");
    assertThat(LAYOUT.field("lean").numberOf(8)).isCloseTo(0.1, within(1e-6));
  }

  private static int bitsOf(String field, long word) {
    BitWriter out = new BitWriter();
    LAYOUT.field(field).writeWord(out, word);
    return out.bitLength();
  }
}
