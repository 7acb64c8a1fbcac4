package dev.replication.internal.layout;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.layout.schema.TypeTable;
import org.jspecify.annotations.Nullable;

/**
 * The encoding of a field that fits in a {@code long}.
 *
 * <p>A field's <em>raw</em> form is its own bits: a whole number, a floating-point number's bit
 * pattern, or an enum's ordinal plus one. Its word is the same unless it is quantized.
 */
sealed interface WordCodec permits PrimitiveWord, QuantizedWord, EnumWord, ReferenceWord {
  void write(BitWriter out, long word);

  /** Reads a word, which the caller checks with {@link #isValid}. */
  long read(BitReader in);

  boolean isValid(long word);

  /** Adds this type to a schema, and returns its place. */
  int describe(TypeTable table);

  /** Returns the value that game code sees for a word. References need a resolver instead. */
  default @Nullable Object box(long word) {
    throw new UnsupportedOperationException(this + " needs resolving.");
  }

  default long toWord(long raw) {
    return raw;
  }

  default long toRaw(long word) {
    return word;
  }

  /** Returns whether a difference of two words is usually shorter than a word. */
  default boolean isPredictable() {
    return false;
  }

  default double numberOf(long word) {
    return (double) word;
  }
}
