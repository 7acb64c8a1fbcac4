package dev.replication.internal.session;

import java.util.HexFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The SHA-256 hash of a server's public key. */
public final class Fingerprint {
  private final String hex;

  private Fingerprint(byte[] hash) {
    this.hex = HexFormat.of().formatHex(hash);
  }

  /** Reads a pasted fingerprint; throws IllegalArgumentException, with the cause, if it is none. */
  public static Fingerprint parse(String text) {
    Objects.requireNonNull(text, "fingerprint");
    try {
      return new Fingerprint(TypedHex.parse(text, "The server's fingerprint"));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          e.getMessage() + " Copy exactly what NetServer.fingerprint() returns.", e);
    }
  }

  static Fingerprint ofKey(byte[] publicKey) {
    return new Fingerprint(Crypto.sha256(publicKey));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Fingerprint that && hex.equals(that.hex);
  }

  @Override
  public int hashCode() {
    return hex.hashCode();
  }

  /** Returns 64 lower-case hexadecimal digits. */
  @Override
  public String toString() {
    return hex;
  }
}
