package dev.replication.internal.layout.value;

import dev.replication.NetLimits;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.bits.Quantizer;
import dev.replication.internal.layout.schema.TypeTable;
import org.jspecify.annotations.Nullable;

/**
 * A primitive or its box. Frozen as a {@code Long} <em>code</em>: its raw bits, or a quantizer's.
 */
final class PrimitiveCodec extends Codec {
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
   * @throws IllegalArgumentException with the fix
   */
  static Quantizer quantizerFor(Primitive kind, ValueCodecs.Range range) {
    if (kind == Primitive.DOUBLE) {
      return Quantizer.of(range.min(), range.max(), range.step());
    }
    if (kind == Primitive.FLOAT) {
      // 0.1f is a little more than 0.1, and must not count as out of a range that ends there.
      return Quantizer.of((float) range.min(), (float) range.max(), range.step());
    }
    long min = (long) range.min();
    long max = (long) range.max();
    if (range.min() % 1 != 0 || range.max() % 1 != 0 || range.step() % 1 != 0) {
      throw new IllegalArgumentException(
          "has a fraction, but the type is " + kind.type + ". Use whole numbers, or a float.");
    }
    if (kind.narrow(min) != min || kind.narrow(max) != max) {
      throw new IllegalArgumentException(
          "has a range that a " + kind.type + " cannot hold. Narrow it, or widen the type.");
    }
    return Quantizer.ofIntegers(min, max, range.step() == 0 ? 1 : (long) range.step());
  }

  long encode(long raw, Freezer freezer) {
    if (quantizer == null) {
      return raw;
    }
    if (!kind.isFloating()) {
      if (quantizer.isOutOfRange(raw)) {
        freezer.clamped(path, (double) raw);
      }
      return quantizer.quantizeInteger(raw);
    }
    double number =
        kind == Primitive.FLOAT ? Float.intBitsToFloat((int) raw) : Double.longBitsToDouble(raw);
    if (quantizer.isOutOfRange(number)) {
      freezer.clamped(path, number);
    }
    return quantizer.quantize(number);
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

  @Override
  boolean isScalar() {
    return true;
  }

  @Override
  int describe(TypeTable table) {
    return table.primitive(kind.type, boxed, quantizer);
  }
}
