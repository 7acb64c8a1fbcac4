package dev.replication.internal.layout.value;

import org.jspecify.annotations.Nullable;

/** A type or a value cannot replicate. The message gives the path to it and the fix. */
public final class ValueException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  transient @Nullable Object attempt;

  /** Makes one with the given message. */
  public ValueException(String message) {
    super(message);
  }

  /**
   * Returns, once, as much of the value as was frozen. It is never sent, but as the previous value
   * of the next freeze it saves making those parts again.
   */
  public @Nullable Object takeAttempt() {
    Object taken = attempt;
    attempt = null;
    return taken;
  }
}
