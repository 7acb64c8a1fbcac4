package dev.replication.internal.layout;

import org.jspecify.annotations.Nullable;

/** Hears what sampling an object found, in field order. */
public interface SampleListener {
  /** The row now holds a new word or value; {@code previousFrozen} is null for a word. */
  void changed(RepField field, @Nullable Object previousFrozen);

  /** The field could not be read into the row, which keeps what it had. */
  void failed(RepField field, RuntimeException error);
}
