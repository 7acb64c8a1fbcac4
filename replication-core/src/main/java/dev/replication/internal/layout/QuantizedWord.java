package dev.replication.internal.layout;

import dev.replication.Quantize;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.Quantizer;
import dev.replication.internal.layout.schema.TypeTable;
import dev.replication.internal.layout.value.ValueException;

/** A primitive number as its code on a quantizer's grid. */
final class QuantizedWord implements WordCodec {
  /** No difference is shorter than a word of fewer bits. */
  private static final int LEAST_PREDICTED_BITS = 6;

  private final PrimitiveWord primitive;
  private final Quantizer quantizer;
  private final boolean whole;
  private final double min;
  private final double max;

  private QuantizedWord(PrimitiveWord primitive, Quantize range) {
    this.primitive = primitive;
    this.whole = !primitive.isFloatingPoint();
    this.min = range.min();
    this.max = range.max();
    this.quantizer = whole ? forIntegers(primitive, range) : Quantizer.of(min, max, range.step());
  }

  /** Returns the codec, or throws a {@link ValueException} if the range makes no sense. */
  static QuantizedWord of(PrimitiveWord primitive, Quantize range, String place) {
    try {
      return new QuantizedWord(primitive, range);
    } catch (IllegalArgumentException mistake) {
      throw new ValueException(place + ": in @Quantize, " + mistake.getMessage());
    }
  }

  /** Returns whether a live number is in range and still has the given word. */
  boolean isStill(long raw, long word) {
    return toWord(raw) == word && !isOutOfRange(raw);
  }

  boolean isOutOfRange(long raw) {
    return whole ? quantizer.isOutOfRange(raw) : quantizer.isOutOfRange(numberOfRaw(raw));
  }

  double numberOfRaw(long raw) {
    if (primitive != PrimitiveWord.FLOAT) {
      return primitive.numberOf(raw);
    }
    // 0.1f is a little more than 0.1, yet it is what a game writes for that end of the range.
    float number = Float.intBitsToFloat((int) raw);
    if (number == (float) min) {
      return min;
    }
    return number == (float) max ? max : number;
  }

  @Override
  public long toWord(long raw) {
    return whole ? quantizer.quantizeInteger(raw) : quantizer.quantize(numberOfRaw(raw));
  }

  @Override
  public long toRaw(long word) {
    if (whole) {
      return quantizer.restoreInteger(word);
    }
    double number = quantizer.restore(word);
    return primitive == PrimitiveWord.FLOAT
        ? Float.floatToRawIntBits((float) number)
        : Double.doubleToRawLongBits(number);
  }

  @Override
  public double numberOf(long word) {
    return primitive.numberOf(toRaw(word));
  }

  @Override
  public Object box(long word) {
    return primitive.box(toRaw(word));
  }

  @Override
  public void write(BitWriter out, long word) {
    quantizer.write(out, word);
  }

  @Override
  public long read(BitReader in) {
    return quantizer.read(in);
  }

  @Override
  public boolean isValid(long word) {
    return quantizer.isValid(word);
  }

  @Override
  public boolean isPredictable() {
    return quantizer.bits() >= LEAST_PREDICTED_BITS;
  }

  @Override
  public int describe(TypeTable table) {
    return table.primitive(primitive.type(), false, quantizer);
  }

  private static Quantizer forIntegers(PrimitiveWord primitive, Quantize range) {
    if (!isWhole(range.min()) || !isWhole(range.max()) || !isWhole(range.step())) {
      throw new IllegalArgumentException(
          "an integer needs whole numbers for min, max and step. Round them, or use a float.");
    }
    long min = (long) range.min();
    long max = (long) range.max();
    if (!primitive.isValid(min) || !primitive.isValid(max)) {
      throw new IllegalArgumentException(
          "%d to %d does not fit the type %s. Narrow the range, or use a wider type."
              .formatted(min, max, primitive.type()));
    }
    return Quantizer.ofIntegers(min, max, range.step() == 0 ? 1 : (long) range.step());
  }

  private static boolean isWhole(double number) {
    return Double.isFinite(number) && number == Math.rint(number);
  }
}
