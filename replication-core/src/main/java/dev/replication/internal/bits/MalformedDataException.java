package dev.replication.internal.bits;

/** The other end sent bits that no correct peer would write. */
public final class MalformedDataException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Makes one without a stack trace, since a peer can cause them at will. */
  public MalformedDataException(String message) {
    super(message, null, false, false);
  }
}
