package dev.replication;

import java.util.Objects;

/** Refuses a login from {@link GameMode#preLogin} or {@link GameMode#login}. */
public final class LoginRefusedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Makes a refusal whose message the client gets. */
  public LoginRefusedException(String message) {
    super(Objects.requireNonNull(message, "message"));
  }
}
