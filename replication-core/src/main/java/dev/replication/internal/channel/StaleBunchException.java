package dev.replication.internal.channel;

/** A bunch builds on something that the client no longer has, so its packet is not kept. */
final class StaleBunchException extends RuntimeException {
  private static final long serialVersionUID = 1;

  StaleBunchException() {
    super("a bunch builds on a state that is gone", null, false, false);
  }
}
