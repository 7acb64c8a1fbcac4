package dev.replication.examples.soak;

import org.jspecify.annotations.Nullable;

/** A broken guarantee. */
final class Violation extends AssertionError {
  private static final long serialVersionUID = 1;

  /** Takes a format string, in which every argument is a {@code %s}. */
  @SuppressWarnings("AnnotateFormatMethod") // The annotation is no dependency of ours.
  Violation(String format, @Nullable Object... arguments) {
    super(format.formatted(arguments));
  }

  static void unless(boolean holds, String format, @Nullable Object... arguments) {
    if (!holds) {
      throw new Violation(format, arguments);
    }
  }
}
