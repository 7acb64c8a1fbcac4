package dev.replication.internal.session;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** SHA-256 and HMAC from the JDK, without the checked exceptions. */
final class Crypto {
  private Crypto() {}

  static byte[] sha256(byte[]... parts) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      for (byte[] part : parts) {
        digest.update(part);
      }
      return digest.digest();
    } catch (GeneralSecurityException e) {
      throw unavailable("SHA-256", e);
    }
  }

  static Mac hmac(byte[] key) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(key, "HmacSHA256"));
      return mac;
    } catch (GeneralSecurityException e) {
      throw unavailable("HmacSHA256", e);
    }
  }

  static IllegalStateException unavailable(String algorithm, GeneralSecurityException cause) {
    return new IllegalStateException(
        "This Java runtime cannot do "
            + algorithm
            + ", which every connection needs. Keep the JDK's standard security providers, and"
            + " with jlink add the module jdk.crypto.ec.",
        cause);
  }
}
