package dev.replication.internal.session;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyFactory;
import java.security.MessageDigest;
import java.security.PublicKey;
import java.security.spec.NamedParameterSpec;
import java.security.spec.XECPrivateKeySpec;
import java.security.spec.XECPublicKeySpec;
import java.util.Objects;
import java.util.random.RandomGenerator;
import javax.crypto.KeyAgreement;
import org.jspecify.annotations.Nullable;

/** A Diffie-Hellman key pair, with keys as the 32 little-endian bytes of RFC 7748. */
final class X25519KeyPair {
  static final int KEY_BYTES = 32;

  private static final BigInteger BASE_POINT = BigInteger.valueOf(9);

  private final byte[] privateKey;
  private final byte[] publicKey;

  X25519KeyPair(byte[] privateKey) {
    this.privateKey = privateKey.clone();
    this.publicKey = Objects.requireNonNull(multiply(privateKey, BASE_POINT));
  }

  static X25519KeyPair generate(RandomGenerator random) {
    return new X25519KeyPair(Randomness.bytes(random, KEY_BYTES));
  }

  byte[] privateKey() {
    return privateKey.clone();
  }

  byte[] publicKey() {
    return publicKey.clone();
  }

  /** Returns the shared secret, or null if the peer chose a point that makes it predictable. */
  byte @Nullable [] agree(byte[] peerKey) {
    byte[] bigEndian = new byte[KEY_BYTES];
    for (int i = 0; i < KEY_BYTES; i++) {
      bigEndian[i] = peerKey[KEY_BYTES - 1 - i];
    }
    bigEndian[0] &= 0x7F; // RFC 7748 ignores the top bit
    return multiply(privateKey, new BigInteger(1, bigEndian));
  }

  private static byte @Nullable [] multiply(byte[] scalar, BigInteger point) {
    try {
      KeyFactory keys = KeyFactory.getInstance("X25519");
      KeyAgreement agreement = KeyAgreement.getInstance("X25519");
      agreement.init(
          keys.generatePrivate(new XECPrivateKeySpec(NamedParameterSpec.X25519, scalar)));
      PublicKey peer = keys.generatePublic(new XECPublicKeySpec(NamedParameterSpec.X25519, point));
      try {
        agreement.doPhase(peer, true);
        byte[] secret = agreement.generateSecret();
        return MessageDigest.isEqual(secret, new byte[KEY_BYTES]) ? null : secret;
      } catch (InvalidKeyException | RuntimeException smallOrderPoint) {
        return null; // Each provider refuses in its own way, and Bouncy Castle's is unchecked.
      }
    } catch (GeneralSecurityException e) {
      throw Crypto.unavailable("X25519", e);
    }
  }
}
