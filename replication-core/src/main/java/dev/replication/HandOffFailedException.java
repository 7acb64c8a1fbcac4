package dev.replication;

/**
 * Says that the client of a {@linkplain NetConnection#handOff hand-off} did not arrive, or never
 * told whether it had.
 */
public final class HandOffFailedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Makes a failure with this reason. */
  public HandOffFailedException(String message) {
    super(message);
  }
}
