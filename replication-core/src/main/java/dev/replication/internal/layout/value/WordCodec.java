package dev.replication.internal.layout.value;

import dev.replication.NetObject;
import dev.replication.Quantize;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.Quantizer;
import org.jspecify.annotations.Nullable;

/**
 * The encoding of a field that fits in a {@code long}.
 *
 * <p>A primitive's <em>raw</em> form is its own bits: a whole number or a floating-point number's
 * bit pattern. Its word is the same unless it is quantized.
 */
public sealed interface WordCodec permits PrimitiveWord, EnumWord, ReferenceWord {
  /**
   * Returns the codec for a type, or null if it is not one that fits in a word.
   *
   * @throws ValueException if the range does not suit the type
   */
  static @Nullable WordCodec of(Class<?> type, @Nullable Quantize range, String path) {
    Primitive kind = type.isPrimitive() ? Primitive.of(type) : null;
    if (kind == null && !type.isEnum() && !NetObject.class.isAssignableFrom(type)) {
      return null;
    }
    if (range != null && (kind == null || !kind.isNumber())) {
      throw new ValueException(
          "%s: @Quantize is for numbers, and this is a %s. Remove @Quantize."
              .formatted(path, type.getSimpleName()));
    }
    if (kind == null) {
      return type.isEnum() ? new EnumWord(new EnumCodec(type)) : new ReferenceWord(type);
    }
    Quantizer quantizer =
        range == null ? null : PrimitiveCodec.quantizerFor(kind, range, false, path);
    return new PrimitiveWord(new PrimitiveCodec(kind, false, quantizer, path));
  }

  /** Returns the field's class. */
  Class<?> type();

  /** Returns the word that a field of {@code target} holds now. */
  long currentWord(FieldAccess field, Object target, Freezer freezer);

  /** Writes a word whole. */
  void write(BitWriter out, long word);

  /** Reads a word, which the caller checks with {@link #isValid}. */
  long read(BitReader in);

  /** Returns whether the field can hold a word. */
  boolean isValid(long word);

  /** Returns the value that game code sees for a word. References need a resolver instead. */
  default @Nullable Object box(long word) {
    throw new UnsupportedOperationException(this + " needs resolving.");
  }

  /** Returns the word of a raw form. */
  default long toWord(long raw) {
    return raw;
  }

  /** Returns the raw form that a word stands for. */
  default long toRaw(long word) {
    return word;
  }

  /** Returns whether a difference of two words is usually shorter than a word. */
  default boolean isPredictable() {
    return false;
  }

  /** Returns the number that a word stands for. */
  default double numberOf(long word) {
    return (double) word;
  }
}
