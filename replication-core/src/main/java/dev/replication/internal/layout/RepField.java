package dev.replication.internal.layout;

import dev.replication.RepCondition;
import dev.replication.Replicated;
import dev.replication.ReplicatedMap;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.layout.schema.Schema;
import dev.replication.internal.layout.schema.TypeTable;
import dev.replication.internal.layout.value.Freezer;
import dev.replication.internal.layout.value.Rounding;
import dev.replication.internal.layout.value.ValueCodec;
import java.lang.reflect.Field;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One replicated field of a layout: a word or a value. Immutable. */
public final class RepField {
  private final int index;
  private final int slot;
  private final String owner;
  private final String name;
  private final String qualifiedName;
  private final boolean plainString;
  private final RepCondition condition;
  private final boolean push;
  private final boolean predictable;
  private final @Nullable WordCodec wordCodec;
  private final @Nullable ValueCodec valueCodec;
  private final FieldAccess access;
  private final @Nullable Notify repNotify;

  RepField(
      Field field,
      int index,
      int slot,
      @Nullable WordCodec wordCodec,
      @Nullable ValueCodec valueCodec,
      boolean plainString,
      FieldAccess access,
      @Nullable Notify repNotify) {
    Replicated settings = field.getAnnotation(Replicated.class);
    this.index = index;
    this.slot = slot;
    this.owner = Names.of(field.getDeclaringClass());
    this.name = field.getName();
    this.qualifiedName = Names.of(field);
    this.plainString = plainString;
    this.condition = settings == null ? RepCondition.NONE : settings.condition();
    this.push = settings != null && settings.push();
    this.predictable = wordCodec != null && wordCodec.isPredictable();
    this.wordCodec = wordCodec;
    this.valueCodec = valueCodec;
    this.access = access;
    this.repNotify = repNotify;
  }

  /** Returns its place in field order: parents first, and within a class by name. */
  public int index() {
    return index;
  }

  /** Returns its index among the words, or among the values. */
  public int slot() {
    return slot;
  }

  /** Returns its name, such as {@code health}. */
  public String name() {
    return name;
  }

  /** Returns its name after that of its declaring class, such as {@code Soldier.health}. */
  public String qualifiedName() {
    return qualifiedName;
  }

  /** Returns the condition in its annotation. */
  public RepCondition condition() {
    return condition;
  }

  /** Returns whether it is compared only after its object was marked dirty. */
  public boolean isPush() {
    return push;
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
    return wordCodec != null;
  }

  /** Returns whether it is a word that holds a guid. */
  public boolean isReference() {
    return wordCodec instanceof ReferenceWord;
  }

  /** Returns whether it is a word that may be sent as its difference from a baseline. */
  public boolean isPredictable() {
    return predictable;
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
    return isQuantized() || (wordCodec instanceof PrimitiveWord primitive && primitive.isNumber());
  }

  /** Returns whether it is a word that is rounded to travel. */
  public boolean isQuantized() {
    return wordCodec instanceof QuantizedWord;
  }

  /** Returns the number that a numeric field holds now, unrounded. */
  public double currentNumber(Object target) {
    long raw = access.getRaw(target);
    return wordCodec instanceof QuantizedWord quantized
        ? quantized.numberOfRaw(raw)
        : numberOf(raw);
  }

  /** Returns the bits that a live numeric field holds. */
  public long rawBits(Object target) {
    return access.getRaw(target);
  }

  /** Returns the bits that a client's copy of a live numeric field would hold. */
  public long roundedBits(Object target, Freezer freezer) {
    return wordCodec().toRaw(currentWord(target, freezer));
  }

  /** Writes bits into a live numeric field. */
  public void setRawBits(Object target, long bits) {
    access.setRaw(target, bits);
  }

  /** Adds this field of {@code target} to a rounding, if it is a value with quantized numbers. */
  public void roundValue(Object target, Rounding rounding) {
    if (valueCodec != null && valueCodec.isQuantized()) {
      rounding.begin(
          valueCodec,
          () -> access.get(target),
          access.isFinal() ? null : value -> access.set(target, value));
    }
  }

  /** Returns the codec of a field that is a value. */
  public ValueCodec codec() {
    if (valueCodec == null) {
      throw new IllegalStateException(qualifiedName + " is a word, and has no value codec.");
    }
    return valueCodec;
  }

  /** Returns a word as people would write it, or as its bits if it is not a number. */
  public String describeWord(long word) {
    try {
      return String.valueOf(numberOf(word)).replaceFirst("\\.0$", "");
    } catch (RuntimeException notNumeric) {
      return "#" + word;
    }
  }

  @Override
  public String toString() {
    return qualifiedName;
  }

  /** Returns the word that the live field holds now. */
  public long currentWord(Object target, Freezer freezer) {
    if (wordCodec instanceof ReferenceWord) {
      Object referent = access.get(target);
      return referent == null ? 0 : freezer.guidOf(referent);
    }
    long raw = access.getRaw(target);
    if (wordCodec instanceof QuantizedWord quantized) {
      if (quantized.isOutOfRange(raw)) {
        freezer.clamped(qualifiedName, quantized.numberOfRaw(raw));
      }
      return quantized.toWord(raw);
    }
    return raw;
  }

  /** Returns the live field frozen, which is {@code previous} itself if nothing changed. */
  public @Nullable Object currentValue(Object target, @Nullable Object previous, Freezer freezer) {
    return codec().freeze(access.get(target), previous, freezer);
  }

  WordCodec wordCodec() {
    if (wordCodec == null) {
      throw new IllegalStateException(qualifiedName + " is a value, not a word.");
    }
    return wordCodec;
  }

  boolean hasReferences() {
    return valueCodec == null ? isReference() : valueCodec.hasReferences();
  }

  /** Returns whether it is a string that none of the game's serializers encodes. */
  boolean isPlainString() {
    return plainString;
  }

  FieldAccess access() {
    return access;
  }

  @Nullable Notify repNotify() {
    return repNotify;
  }

  Schema.Field describe(TypeTable table) {
    if (wordCodec == null) {
      return new Schema.Field(owner, name, Schema.Encoding.VALUE, codec().describe(table));
    }
    Schema.Encoding encoding = predictable ? Schema.Encoding.PREDICTED_WORD : Schema.Encoding.WORD;
    return new Schema.Field(owner, name, encoding, wordCodec.describe(table));
  }
}
