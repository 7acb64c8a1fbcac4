package dev.replication.internal.layout.value;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;

/** A primitive as its exact bits, or as its code on a quantizer's grid. */
public record PrimitiveWord(PrimitiveCodec codec) implements WordCodec {
  /** No difference is shorter than a word of fewer bits. */
  private static final int LEAST_PREDICTED_BITS = 6;

  /** Returns whether it is a number, which a boolean and a char are not. */
  public boolean isNumber() {
    return codec.kind.isNumber();
  }

  /** Returns whether it is rounded to travel. */
  public boolean isQuantized() {
    return codec.quantizer != null;
  }

  /** Returns whether a live number is in range and still has the given word. */
  public boolean isStill(long raw, long word) {
    return codec.codeOf(raw) == word && !codec.isOutOfRange(raw);
  }

  /** Returns the number that a field holds now, unrounded. */
  public double currentNumber(FieldAccess field, Object target) {
    return codec.numberOf(field.getRaw(target));
  }

  /** Returns the raw bits of the nearest number that the field can hold. */
  public long rawOf(double number) {
    return codec.kind.isFloating() ? codec.kind.unbox(number) : Math.round(number);
  }

  @Override
  public Class<?> type() {
    return codec.kind.type;
  }

  @Override
  public long currentWord(FieldAccess field, Object target, Freezer freezer) {
    return codec.encode(field.getRaw(target), freezer);
  }

  @Override
  public void write(BitWriter out, long word) {
    if (hasVariableLength()) {
      out.writeVarSigned(word);
    } else {
      out.writeBits(word, codec.fixedBits());
    }
  }

  @Override
  public long read(BitReader in) {
    return hasVariableLength() ? in.readVarSigned() : codec.readFixed(in);
  }

  @Override
  public boolean isValid(long word) {
    return codec.quantizer == null
        ? codec.kind.narrow(word) == word
        : codec.quantizer.isValid(word);
  }

  @Override
  public boolean isPredictable() {
    return isQuantized()
        ? codec.fixedBits() >= LEAST_PREDICTED_BITS
        : codec.kind == Primitive.BYTE || hasVariableLength();
  }

  @Override
  public long toWord(long raw) {
    return codec.codeOf(raw);
  }

  @Override
  public long toRaw(long word) {
    return codec.decode(word);
  }

  @Override
  public double numberOf(long word) {
    return codec.kind.numberOf(toRaw(word));
  }

  @Override
  public Object box(long word) {
    return codec.kind.box(toRaw(word));
  }

  /** Unlike one inside a value, a short that is a word is written as an int is. */
  private boolean hasVariableLength() {
    return codec.isVariable() || (codec.kind == Primitive.SHORT && !isQuantized());
  }
}
