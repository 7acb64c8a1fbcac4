package dev.replication.internal.session;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.Objects;
import javax.crypto.Mac;
import javax.crypto.SecretKey;
import org.jspecify.annotations.Nullable;

/** The chaining key and transcript hash of a Noise handshake, named as in its specification. */
final class SymmetricState {
  private static final int HASH_BYTES = 32;

  private final Aead aead = new Aead();
  private byte[] chainingKey;
  private byte[] hash;
  private @Nullable SecretKey key;
  private long nonce;

  SymmetricState(String protocolName) {
    hash = Arrays.copyOf(protocolName.getBytes(US_ASCII), HASH_BYTES);
    chainingKey = hash;
  }

  void mixHash(byte[] data) {
    hash = Crypto.sha256(hash, data);
  }

  void mixKey(byte[] secret) {
    byte[][] derived = hkdf(secret);
    chainingKey = derived[0];
    key = Aead.key(derived[1]);
    nonce = 0;
  }

  byte[] encryptAndHash(byte[] plaintext) {
    byte[] message = Arrays.copyOf(hash, HASH_BYTES + plaintext.length + Aead.TAG_BYTES);
    aead.seal(
        Objects.requireNonNull(key), nonce++, plaintext, plaintext.length, message, HASH_BYTES);
    byte[] ciphertext = Arrays.copyOfRange(message, HASH_BYTES, message.length);
    mixHash(ciphertext);
    return ciphertext;
  }

  /** Returns the plaintext, or null if the ciphertext is not authentic. */
  byte @Nullable [] decryptAndHash(byte[] ciphertext) {
    byte[] message = Arrays.copyOf(hash, HASH_BYTES + ciphertext.length);
    System.arraycopy(ciphertext, 0, message, HASH_BYTES, ciphertext.length);
    byte[] plaintext = new byte[ciphertext.length - Aead.TAG_BYTES];
    mixHash(ciphertext);
    SecretKey current = Objects.requireNonNull(key);
    return aead.open(current, nonce++, message, 0, message.length, HASH_BYTES, plaintext)
        ? plaintext
        : null;
  }

  SessionKeys split() {
    byte[][] derived = hkdf(new byte[0]);
    return new SessionKeys(Aead.key(derived[0]), Aead.key(derived[1]));
  }

  private byte[][] hkdf(byte[] input) {
    Mac mac = Crypto.hmac(Crypto.hmac(chainingKey).doFinal(input));
    byte[] first = mac.doFinal(new byte[] {1});
    mac.update(first);
    return new byte[][] {first, mac.doFinal(new byte[] {2})};
  }
}
