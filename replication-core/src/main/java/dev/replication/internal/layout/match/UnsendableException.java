package dev.replication.internal.layout.match;

/** Says that the server's type cannot hold a value that the client wants to send. */
public final class UnsendableException extends RuntimeException {
  private static final long serialVersionUID = 1;

  UnsendableException(String why) {
    super(why, null, false, false);
  }
}
