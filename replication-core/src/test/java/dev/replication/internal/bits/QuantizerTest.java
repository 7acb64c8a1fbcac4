package dev.replication.internal.bits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class QuantizerTest {
  @Property(seed = "1", tries = 300)
  void numbersArriveWithinHalfAStepAndZeroAndTheEndsExactly(@ForAll long seed) {
    Random random = new Random(seed);
    double min = -random.nextDouble() * 1000;
    double max = random.nextDouble() * 1000;
    double step = Math.pow(10, random.nextDouble() * 8 - 4);
    Quantizer quantizer = Quantizer.of(min, max, step);
    double value = min + random.nextDouble() * (max - min);

    assertThat(Math.abs(send(quantizer, value) - value)).isLessThanOrEqualTo(step / 2 + 1e-12);
    assertThat(send(quantizer, min)).isEqualTo(min);
    assertThat(send(quantizer, max)).isEqualTo(max);
    assertThat(send(quantizer, 0)).isZero();
  }

  @Property(seed = "2", tries = 300)
  void everyLongIsExactAtStepOne(@ForAll long value) {
    Quantizer quantizer = Quantizer.ofIntegers(Long.MIN_VALUE, Long.MAX_VALUE, 1);

    assertThat(quantizer.restoreInteger(quantizer.quantizeInteger(value))).isEqualTo(value);
  }

  @Test
  void integerStepThatDividesNeitherEndKeepsThemAndZero() {
    Quantizer quantizer = Quantizer.ofIntegers(-7, 13, 5);

    assertThat(
            Stream.of(-99L, -7L, -3L, -2L, 0L, 3L, 12L, 13L, 99L)
                .map(value -> quantizer.restoreInteger(quantizer.quantizeInteger(value))))
        .containsExactly(-7L, -7L, -5L, 0L, 0L, 5L, 10L, 13L, 13L);
  }

  @Test
  void nanAndInfinitiesAreOutOfRangeAndClamped() {
    Quantizer quantizer = Quantizer.of(-1, 2, 0.1);

    assertThat(quantizer.isOutOfRange(Double.NaN)).isTrue();
    assertThat(quantizer.isOutOfRange(2.0)).isFalse();
    assertThat(send(quantizer, Double.NaN)).isZero();
    assertThat(send(quantizer, Double.POSITIVE_INFINITY)).isEqualTo(2);
    assertThat(send(quantizer, Double.NEGATIVE_INFINITY)).isEqualTo(-1);
  }

  @Test
  void unitRangeIn255StepsTakesOneByte() {
    assertThat(Quantizer.of(0, 1, 1.0 / 255).bits()).isEqualTo(8);
  }

  @Test
  void codePastTheRangeIsMalformed() {
    assertThatThrownBy(() -> Quantizer.ofIntegers(0, 100, 1).read(new BitReader(new byte[] {101})))
        .isInstanceOf(MalformedDataException.class);
  }

  @Test
  void badSettingsNameTheFix() {
    assertThatThrownBy(() -> Quantizer.of(1, 1, 0.1)).hasMessageContaining("min below max");
    assertThatThrownBy(() -> Quantizer.of(0, 1, 0)).hasMessageContaining("step above zero");
    assertThatThrownBy(() -> Quantizer.of(0, 1e18, 1e-3)).hasMessageContaining("Raise the step");
  }

  private static double send(Quantizer quantizer, double value) {
    BitWriter out = new BitWriter();
    quantizer.write(out, quantizer.quantize(value));
    return quantizer.restore(quantizer.read(new BitReader(out.toByteArray())));
  }
}
