package dev.replication.internal.layout;

import dev.replication.internal.layout.value.EnumWord;
import dev.replication.internal.layout.value.Freezer;
import dev.replication.internal.layout.value.NetRef;
import dev.replication.internal.layout.value.Shape;
import dev.replication.internal.layout.value.WordCodec;
import org.jspecify.annotations.Nullable;

/** A field seen as a frozen value, even if it is a word in memory. */
public final class FrozenField {
  private final RepField field;
  private final Shape shape;

  /** Makes the one for a field. */
  public FrozenField(RepField field) {
    this.field = field;
    shape = field.isWord() ? Shape.ofSimple(field.wordCodec().type()) : Shape.of(field.codec());
  }

  /** Returns the field. */
  public RepField field() {
    return field;
  }

  /** Returns its type. */
  public Shape shape() {
    return shape;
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
    return frozen instanceof Long raw ? field.wordCodec().toWord(raw) : EnumWord.wordOf(frozen);
  }

  /** Returns what an object's field holds now, frozen. */
  public @Nullable Object currentValue(Object target, Freezer freezer) {
    return field.isWord()
        ? valueOf(field.currentWord(target, freezer))
        : field.currentValue(target, null, freezer);
  }
}
