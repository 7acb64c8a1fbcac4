package dev.replication.internal.layout;

import dev.replication.internal.layout.value.Freezer;
import dev.replication.internal.layout.value.Shape;
import org.jspecify.annotations.Nullable;

/** A field seen as a frozen value, even if it is a word in memory. */
public final class FrozenField {
  private final RepField field;
  private final Shape shape;

  /** Makes the one for a field. */
  public FrozenField(RepField field) {
    this.field = field;
    shape = field.isWord() ? Shape.of(field.wordCodec()) : Shape.of(field.codec());
  }

  /** Returns the field. */
  public RepField field() {
    return field;
  }

  /** Returns its type. */
  public Shape shape() {
    return shape;
  }

  /** Returns what an object's field holds now, frozen. */
  public @Nullable Object currentValue(Object target, Freezer freezer) {
    return field.isWord()
        ? shape.frozenOf(field.currentWord(target, freezer))
        : field.currentValue(target, null, freezer);
  }
}
