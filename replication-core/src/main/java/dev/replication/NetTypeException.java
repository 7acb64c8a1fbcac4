package dev.replication;

/**
 * A class cannot replicate as it is written or registered. The message lists every mistake that was
 * found, one to a line, each with its class, member and fix.
 */
public final class NetTypeException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  /** Makes one with the given message. */
  public NetTypeException(String message) {
    super(message);
  }
}
