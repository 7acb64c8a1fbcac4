package dev.replication.internal.packet;

/** The peer sent well-formed data, but more than this end allows. */
final class LimitExceededException extends RuntimeException {
  private static final long serialVersionUID = 1;

  LimitExceededException(String message) {
    super(message, null, false, false);
  }
}
