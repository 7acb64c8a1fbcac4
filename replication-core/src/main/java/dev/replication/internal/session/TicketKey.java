package dev.replication.internal.session;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.Arrays;
import javax.crypto.SecretKey;
import org.jspecify.annotations.Nullable;

/**
 * A secret that a backend shares with its servers. Each ticket is sealed under a key of its own,
 * derived from a random salt, so the number of tickets is not bounded by GCM's nonces. Immutable.
 */
public final class TicketKey {
  /** How much longer sealed bytes are than plain ones. */
  public static final int TAG_BYTES = Aead.TAG_BYTES;

  private final byte[] secret;
  private final int id;

  /**
   * Reads a key; throws IllegalArgumentException, which starts with {@code what}, if it is none.
   */
  public TicketKey(String hex, String what) {
    secret = TypedHex.parse(hex, what);
    id = ByteBuffer.wrap(Crypto.hmac(secret).doFinal("key id".getBytes(US_ASCII))).getInt();
  }

  /** Returns the number by which a ticket names this key. */
  public int id() {
    return id;
  }

  /** Seals one of a ticket's parts. Each part of one salt needs a number of its own. */
  public byte[] seal(byte[] salt, int part, byte[] associated, byte[] plain) {
    byte[] out = Arrays.copyOf(associated, associated.length + plain.length + TAG_BYTES);
    new Aead().seal(keyOf(salt), part, plain, plain.length, out, associated.length);
    return Arrays.copyOfRange(out, associated.length, out.length);
  }

  /** Undoes {@link #seal}, or returns null if the bytes are not authentic. */
  public byte @Nullable [] open(byte[] salt, int part, byte[] associated, byte[] sealed) {
    if (sealed.length < TAG_BYTES) {
      return null;
    }
    byte[] in =
        ByteBuffer.allocate(associated.length + sealed.length).put(associated).put(sealed).array();
    byte[] plain = new byte[sealed.length - TAG_BYTES];
    return new Aead().open(keyOf(salt), part, in, 0, in.length, associated.length, plain)
        ? plain
        : null;
  }

  private SecretKey keyOf(byte[] salt) {
    return Aead.key(Crypto.hmac(secret).doFinal(salt));
  }
}
