package dev.replication.internal.session;

import dev.replication.internal.support.ErrorSink;

/** For endpoints that run without a driver. */
public final class Errors {
  public static final ErrorSink FAIL_THE_TEST =
      (subject, member, error) -> {
        throw new AssertionError(member, error);
      };

  private Errors() {}
}
