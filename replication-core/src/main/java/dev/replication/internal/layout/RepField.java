package dev.replication.internal.layout;

import dev.replication.RepCondition;
import dev.replication.ReplicatedMap;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.layout.schema.Name;
import dev.replication.internal.layout.schema.Schema;
import dev.replication.internal.layout.schema.TypeTable;
import dev.replication.internal.layout.value.EnumWord;
import dev.replication.internal.layout.value.ExactNumbers;
import dev.replication.internal.layout.value.FieldAccess;
import dev.replication.internal.layout.value.Freezer;
import dev.replication.internal.layout.value.PrimitiveWord;
import dev.replication.internal.layout.value.ReferenceWord;
import dev.replication.internal.layout.value.Shape;
import dev.replication.internal.layout.value.ValueCodec;
import dev.replication.internal.layout.value.WordCodec;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One replicated field of a layout: a word or a value.
 *
 * @param index its place in field order: parents first, and within a class by name
 * @param slot its index among the words, or among the values
 * @param fullName its name, such as {@code health}, with its earlier ones
 * @param qualifiedName its name after that of its declaring class, such as {@code Soldier.health}
 * @param condition the condition in its annotation
 * @param isPush whether it is compared only after its object was marked dirty
 * @param isPredictable whether it is a word that may be sent as its difference from a baseline
 * @param isPlainString whether it is a string that none of the game's serializers encodes
 * @param wordOrNull its codec, if it is a word
 * @param valueOrNull its codec, if it is a value
 */
public record RepField(
    int index,
    int slot,
    Name fullName,
    String qualifiedName,
    RepCondition condition,
    boolean isPush,
    boolean isPredictable,
    boolean isPlainString,
    @Nullable WordCodec wordOrNull,
    @Nullable ValueCodec valueOrNull,
    FieldAccess access,
    @Nullable Notify repNotify) {

  /** Returns its name. */
  public String name() {
    return fullName.current();
  }

  /** Returns whether this value field of {@code target} holds a set or map that keeps no order. */
  public boolean holdsHashOrder(Object target) {
    Object value = access().get(target);
    return (value instanceof Set<?> && !(value instanceof LinkedHashSet<?>))
        || (value instanceof Map<?, ?>
            && !(value instanceof LinkedHashMap<?, ?> || value instanceof ReplicatedMap<?, ?>));
  }

  /** Returns whether it is a word rather than a value. */
  public boolean isWord() {
    return wordOrNull != null;
  }

  /** Returns whether it is a word that holds a guid. */
  public boolean isReference() {
    return wordOrNull instanceof ReferenceWord;
  }

  /** Writes a word whole. */
  public void writeWord(BitWriter out, long word) {
    wordCodec().write(out, word);
  }

  /** Reads what {@link #writeWord} wrote; the result is always valid. */
  public long readWord(BitReader in) {
    long word = wordCodec().read(in);
    if (!isValidWord(word)) {
      throw new MalformedDataException(qualifiedName + " cannot hold the word " + word);
    }
    return word;
  }

  /** Returns whether the field can hold a word, such as one rebuilt from a prediction. */
  public boolean isValidWord(long word) {
    return wordCodec().isValid(word);
  }

  /** Returns the number that a numeric field's word stands for. */
  public double numberOf(long word) {
    return wordCodec().numberOf(word);
  }

  /** Returns whether it is a word that holds a number. */
  public boolean isNumber() {
    return wordOrNull instanceof PrimitiveWord primitive && primitive.isNumber();
  }

  /** Returns whether it is a word that is rounded to travel. */
  public boolean isQuantized() {
    return wordOrNull instanceof PrimitiveWord primitive && primitive.isQuantized();
  }

  /** Returns the number that a numeric field holds now, unrounded. */
  public double currentNumber(Object target) {
    return ((PrimitiveWord) wordCodec()).currentNumber(access, target);
  }

  /** Sets a numeric field to the nearest number that it can hold. */
  public void setNumber(Object target, double number) {
    access.setRaw(target, ((PrimitiveWord) wordCodec()).rawOf(number));
  }

  /** Returns whether any number in the field travels rounded. */
  public boolean hasQuantizedNumbers() {
    return isWord() ? isQuantized() : codec().isQuantized();
  }

  /** Returns the raw bits of those numbers, unrounded. */
  public long[] exactNumbers(Object target) {
    return isWord()
        ? new long[] {access.getRaw(target)}
        : ExactNumbers.read(codec(), access, target);
  }

  /** Writes such numbers over those that they round to. */
  public void writeExactNumbers(Object target, long[] numbers) {
    if (!isWord()) {
      ExactNumbers.write(codec(), access, target, numbers);
    } else if (isQuantized()
        && numbers.length == 1
        && wordCodec().toWord(numbers[0]) == wordCodec().toWord(access.getRaw(target))) {
      access.setRaw(target, numbers[0]);
    }
  }

  /** Returns the codec of a field that is a value. */
  public ValueCodec codec() {
    if (valueOrNull == null) {
      throw new IllegalStateException(qualifiedName + " is a word, and has no value codec.");
    }
    return valueOrNull;
  }

  /** Returns a word as people would write the number that it stands for. */
  public String describeWord(long word) {
    return String.valueOf(numberOf(word)).replaceFirst("\\.0$", "");
  }

  @Override
  public String toString() {
    return qualifiedName;
  }

  /** Returns the word that the live field holds now. */
  public long currentWord(Object target, Freezer freezer) {
    return wordCodec().currentWord(access, target, freezer);
  }

  /** Returns the live field frozen, which is {@code previous} itself if nothing changed. */
  public @Nullable Object currentValue(Object target, @Nullable Object previous, Freezer freezer) {
    return codec().freeze(access.get(target), previous, freezer);
  }

  /** Writes a primitive's or an enum's word into the live field. */
  void setWord(Object target, long word) {
    if (wordOrNull instanceof EnumWord constants) {
      access.set(target, constants.box(word));
    } else {
      access.setRaw(target, wordCodec().toRaw(word));
    }
  }

  WordCodec wordCodec() {
    if (wordOrNull == null) {
      throw new IllegalStateException(qualifiedName + " is a value, not a word.");
    }
    return wordOrNull;
  }

  boolean hasReferences() {
    return valueOrNull == null ? isReference() : valueOrNull.hasReferences();
  }

  Schema.Field describe(TypeTable table) {
    String owner = qualifiedName.substring(0, qualifiedName.lastIndexOf('.'));
    if (wordOrNull == null) {
      return new Schema.Field(
          owner, fullName.text(), Schema.Encoding.VALUE, codec().describe(table));
    }
    Schema.Encoding encoding =
        isPredictable ? Schema.Encoding.PREDICTED_WORD : Schema.Encoding.WORD;
    return new Schema.Field(owner, fullName.text(), encoding, Shape.of(wordOrNull).describe(table));
  }
}
