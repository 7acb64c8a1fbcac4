package dev.replication;

/**
 * What the error handler gets: its message names the object and the member, and its cause is what
 * the game's code threw or why the value cannot travel.
 */
public final class NetException extends RuntimeException {
  private static final long serialVersionUID = 1;

  NetException(String message, Throwable cause) {
    super(message, cause);
  }
}
