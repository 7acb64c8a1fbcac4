package dev.replication.internal.layout.value;

/** A type or a value cannot replicate. The message gives the path to it and the fix. */
public final class ValueException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  /** Makes one with the given message. */
  public ValueException(String message) {
    super(message);
  }
}
