package dev.replication.internal.layout;

import dev.replication.internal.layout.value.Freezer;
import dev.replication.internal.layout.value.NetRef;
import dev.replication.internal.layout.value.StoredCodec;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A field as a file sees it: always a frozen value, even if it is a word in memory. */
public final class StoredField {
  private final RepField field;
  private final StoredCodec codec;

  /** Makes the one for a field. */
  public StoredField(RepField field) {
    this.field = field;
    codec = field.isWord() ? StoredCodec.ofSimple(classOfWord()) : StoredCodec.of(field.codec());
  }

  /** Returns the field. */
  public RepField field() {
    return field;
  }

  /** Returns how it is stored. */
  public StoredCodec codec() {
    return codec;
  }

  /** Returns the frozen value that a word stands for. */
  public @Nullable Object valueOf(long word) {
    if (field.isReference()) {
      return word == 0 ? null : new NetRef(word);
    }
    WordCodec words = field.wordCodec();
    return words instanceof EnumWord ? words.box(word) : Long.valueOf(words.toRaw(word));
  }

  /** Undoes {@link #valueOf}. */
  public long wordOf(@Nullable Object frozen) {
    if (frozen instanceof NetRef reference) {
      return reference.guid();
    }
    return frozen instanceof Long raw
        ? field.wordCodec().toWord(raw)
        : EnumWord.wordOf((Enum<?>) frozen);
  }

  /** Returns what an object's field holds now, frozen. */
  public @Nullable Object currentValue(Object target, Freezer freezer) {
    return field.isWord()
        ? valueOf(field.currentWord(target, freezer))
        : field.currentValue(target, null, freezer);
  }

  private Class<?> classOfWord() {
    WordCodec words = field.wordCodec();
    if (words instanceof ReferenceWord reference) {
      return reference.type();
    }
    return words instanceof EnumWord choice
        ? choice.type
        : Objects.requireNonNull(words.box(0)).getClass();
  }
}
