package dev.replication.internal.wire;

/** A bunch builds on something that the client no longer has, so its packet is not kept. */
public final class StaleBunchException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Makes one, which has no stack trace. */
  public StaleBunchException() {
    super("a bunch builds on a state that is gone", null, false, false);
  }
}
