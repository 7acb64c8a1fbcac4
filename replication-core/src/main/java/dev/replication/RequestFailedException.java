package dev.replication;

import org.jspecify.annotations.Nullable;

/** Why the stage of a {@link NetObject#netRequest request} has no answer. */
public final class RequestFailedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The ways in which a request fails. */
  public enum Reason {
    /** The method did not run: its object had ended or was not the caller's, or too many waited. */
    DROPPED,
    /** The method threw, its stage failed, or its answer could not be sent. */
    THREW,
    /** The connection ended or the driver was closed first. The method may have run. */
    DISCONNECTED,
    /** The server's build lacks the method or an argument, or this build cannot hold the answer. */
    TYPES_DIFFER
  }

  /** Why. */
  private final Reason reason;

  /**
   * Makes one.
   *
   * @param method the RPC's name, such as {@code Shop.buy}
   * @param cause what the method threw, which only the server knows
   */
  public RequestFailedException(String method, Reason reason, @Nullable Throwable cause) {
    super(method + describe(reason), cause);
    this.reason = reason;
  }

  /** Returns why there is no answer. */
  public Reason reason() {
    return reason;
  }

  private static String describe(Reason reason) {
    return switch (reason) {
      case DROPPED ->
          " was dropped. Its object had ended or was not this client's, or too many requests waited for an answer.";
      case THREW -> " failed on the server, whose onError has the exception.";
      case DISCONNECTED -> " got no answer before the connection ended. It may have run.";
      case TYPES_DIFFER ->
          " got no answer, because the server's build lacks it, has it in another form, or a value does not fit the other end's type. See NetClient.typeDifferences().";
    };
  }
}
