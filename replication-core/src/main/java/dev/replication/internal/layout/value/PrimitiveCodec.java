package dev.replication.internal.layout.value;

import dev.replication.NetLimits;
import dev.replication.Quantize;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.bits.Quantizer;
import org.jspecify.annotations.Nullable;

/**
 * A primitive or its box. Frozen as a {@code Long} <em>code</em>: its raw bits, or a quantizer's.
 */
final class PrimitiveCodec extends ScalarCodec {
  final Primitive kind;
  final @Nullable Quantizer quantizer;
  private final boolean boxed;
  private final String path;

  PrimitiveCodec(Primitive kind, boolean boxed, @Nullable Quantizer quantizer, String path) {
    this.kind = kind;
    this.boxed = boxed;
    this.quantizer = quantizer;
    this.path = path;
  }

  /**
   * Returns the quantizer that an annotation asks for.
   *
   * @param floatEnds whether the ends of the range are rounded to floats first. That is part of the
   *     wire: it is done inside values, and not for words.
   * @throws ValueException if the range makes no sense
   */
  static Quantizer quantizerFor(Primitive kind, Quantize range, boolean floatEnds, String path) {
    try {
      if (floatEnds) {
        return Quantizer.of((float) range.min(), (float) range.max(), range.step());
      }
      return kind.isFloating()
          ? Quantizer.of(range.min(), range.max(), range.step())
          : forIntegers(kind, range);
    } catch (IllegalArgumentException mistake) {
      throw new ValueException(path + ": in @Quantize, " + mistake.getMessage());
    }
  }

  private static Quantizer forIntegers(Primitive kind, Quantize range) {
    if (range.min() % 1 != 0 || range.max() % 1 != 0 || range.step() % 1 != 0) {
      throw new IllegalArgumentException(
          "an integer needs whole numbers for min, max and step. Round them, or use a float.");
    }
    long min = (long) range.min();
    long max = (long) range.max();
    if (kind.narrow(min) != min || kind.narrow(max) != max) {
      throw new IllegalArgumentException(
          "%d to %d does not fit the type %s. Narrow the range, or use a wider type."
              .formatted(min, max, kind.type));
    }
    return Quantizer.ofIntegers(min, max, range.step() == 0 ? 1 : (long) range.step());
  }

  long encode(long raw, Freezer freezer) {
    if (isOutOfRange(raw)) {
      freezer.clamped(path, numberOf(raw));
    }
    return codeOf(raw);
  }

  boolean isOutOfRange(long raw) {
    return quantizer != null
        && (kind.isFloating()
            ? quantizer.isOutOfRange(numberOf(raw))
            : quantizer.isOutOfRange(raw));
  }

  long codeOf(long raw) {
    if (quantizer == null) {
      return raw;
    }
    return kind.isFloating() ? quantizer.quantize(numberOf(raw)) : quantizer.quantizeInteger(raw);
  }

  double numberOf(long raw) {
    double number = kind.numberOf(raw);
    if (quantizer == null || kind != Primitive.FLOAT) {
      return number;
    }
    // 0.1f is a little more than 0.1, yet it is what a game writes for that end of the range.
    if (number == (float) quantizer.min()) {
      return quantizer.min();
    }
    return number == (float) quantizer.max() ? quantizer.max() : number;
  }

  long decode(long code) {
    if (quantizer == null) {
      return code;
    }
    return switch (kind) {
      case FLOAT -> Float.floatToRawIntBits((float) quantizer.restore(code));
      case DOUBLE -> Double.doubleToRawLongBits(quantizer.restore(code));
      default -> quantizer.restoreInteger(code);
    };
  }

  Object freezeRaw(long raw, @Nullable Object previous, Freezer freezer) {
    long code = encode(raw, freezer);
    return previous instanceof Long old && old == code ? previous : Long.valueOf(code);
  }

  /** Returns whether small values take fewer bits. */
  boolean isVariable() {
    return quantizer == null && (kind == Primitive.INT || kind == Primitive.LONG);
  }

  /** Returns the bits that a code takes, unless they vary. */
  int fixedBits() {
    return quantizer == null ? kind.width : quantizer.bits();
  }

  long readFixed(BitReader in) {
    return quantizer == null ? kind.narrow(in.readBits(kind.width)) : quantizer.read(in);
  }

  long checkFits(long raw) {
    if (kind.narrow(raw) != raw) {
      throw new MalformedDataException("a number is too large for its type");
    }
    return raw;
  }

  @Override
  boolean isNullable() {
    return boxed;
  }

  @Override
  Object freezeValue(Object live, @Nullable Object previous, Freezer freezer, int depth) {
    return freezeRaw(kind.unbox(live), previous, freezer);
  }

  @Override
  void writeValue(BitWriter out, Object frozen) {
    if (isVariable()) {
      out.writeVarSigned((Long) frozen);
    } else {
      out.writeBits((Long) frozen, fixedBits());
    }
  }

  @Override
  Object readValue(BitReader in, NetLimits limits, int depth) {
    return isVariable() ? checkFits(in.readVarSigned()) : readFixed(in);
  }

  @Override
  long valueBits(Object frozen) {
    return isVariable() ? varBits(BitWriter.zigzag((Long) frozen)) : fixedBits();
  }

  @Override
  Object thawValue(Object resolved, @Nullable Object existing, Thawer thawer) {
    return kind.box(decode((Long) resolved));
  }
}
