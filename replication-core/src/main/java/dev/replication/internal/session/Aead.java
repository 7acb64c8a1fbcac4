package dev.replication.internal.session;

import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * AES-256-GCM with Noise's nonces, on one reused cipher. A message is laid out as associated data,
 * ciphertext, tag. Keep one instance per key in use, so that the JDK keeps its key schedule.
 */
final class Aead {
  static final int TAG_BYTES = 16;

  private static final int KEY_BYTES = 32;
  private static final long REKEY_NONCE = -1;

  private final byte[] nonceBytes = new byte[12];
  private @Nullable Cipher cipher; // made on first use, which a half-done handshake never reaches

  static SecretKey key(byte[] bytes) {
    return new SecretKeySpec(bytes, "AES");
  }

  /** Returns the key that follows this one: Noise's REKEY function. */
  static SecretKey rekey(SecretKey key) {
    byte[] out = new byte[KEY_BYTES + TAG_BYTES];
    new Aead().seal(key, REKEY_NONCE, new byte[KEY_BYTES], KEY_BYTES, out, 0);
    return key(Arrays.copyOf(out, KEY_BYTES));
  }

  /** Appends to the associated data that is already in {@code out}, and returns the total size. */
  int seal(SecretKey key, long nonce, byte[] plaintext, int length, byte[] out, int clearBytes) {
    try {
      Cipher gcm = start(Cipher.ENCRYPT_MODE, key, nonce);
      gcm.updateAAD(out, 0, clearBytes);
      return clearBytes + gcm.doFinal(plaintext, 0, length, out, clearBytes);
    } catch (GeneralSecurityException e) {
      throw Crypto.unavailable("AES-GCM", e);
    }
  }

  /** Decrypts a message that is long enough to hold a tag, and returns whether it is authentic. */
  boolean open(
      SecretKey key, long nonce, byte[] data, int offset, int length, int clearBytes, byte[] out) {
    try {
      Cipher gcm = start(Cipher.DECRYPT_MODE, key, nonce);
      gcm.updateAAD(data, offset, clearBytes);
      gcm.doFinal(data, offset + clearBytes, length - clearBytes, out, 0);
      return true;
    } catch (AEADBadTagException forged) {
      return false;
    } catch (GeneralSecurityException e) {
      throw Crypto.unavailable("AES-GCM", e);
    }
  }

  private Cipher start(int mode, SecretKey key, long nonce) throws GeneralSecurityException {
    if (cipher == null) {
      cipher = Cipher.getInstance("AES/GCM/NoPadding");
    }
    Wire.write(nonceBytes, nonceBytes.length - Long.BYTES, Long.BYTES, nonce);
    cipher.init(mode, key, new GCMParameterSpec(TAG_BYTES * Byte.SIZE, nonceBytes));
    return cipher;
  }
}
