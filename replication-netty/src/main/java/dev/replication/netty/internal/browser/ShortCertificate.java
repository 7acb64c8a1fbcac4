package dev.replication.netty.internal.browser;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.HexFormat;

/**
 * A certificate that a browser accepts by its hash: self-signed with ECDSA on P-256, valid for less
 * than 14 days, and with an extension. The JDK has no API that makes one, so this writes the DER.
 *
 * @param hash its SHA-256, in base64
 */
record ShortCertificate(PrivateKey key, X509Certificate certificate, String hash, Instant renewAt) {
  /** A player's clock may be this far off in either direction. */
  private static final Duration SKEW = Duration.ofDays(4);

  private static final Duration USE = Duration.ofDays(5);
  private static final int SEQUENCE = 0x30;
  private static final byte[] VERSION_3 = hex("a003020102");
  private static final byte[] ECDSA_WITH_SHA_256 = hex("300a06082a8648ce3d040302");
  private static final byte[] COMMON_NAME = hex("0603550403");
  private static final byte[] EXTENSION_NO_AUTHORITY = hex("a30d300b30090603551d1304023000");

  static ShortCertificate issue(Instant now) {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
      generator.initialize(new ECGenParameterSpec("secp256r1"));
      KeyPair keys = generator.generateKeyPair();
      byte[] text = der(0x0c, "replication".getBytes(US_ASCII));
      byte[] name = der(SEQUENCE, der(0x31, der(SEQUENCE, COMMON_NAME, text)));
      byte[] body =
          der(
              SEQUENCE,
              VERSION_3,
              der(0x02, BigInteger.valueOf(now.toEpochMilli()).toByteArray()),
              ECDSA_WITH_SHA_256,
              name,
              der(SEQUENCE, time(now.minus(SKEW)), time(now.plus(USE).plus(SKEW))),
              name,
              keys.getPublic().getEncoded(),
              EXTENSION_NO_AUTHORITY);
      Signature signer = Signature.getInstance("SHA256withECDSA");
      signer.initSign(keys.getPrivate());
      signer.update(body);
      byte[] whole = der(SEQUENCE, body, ECDSA_WITH_SHA_256, der(0x03, new byte[1], signer.sign()));
      return new ShortCertificate(
          keys.getPrivate(),
          (X509Certificate)
              CertificateFactory.getInstance("X.509")
                  .generateCertificate(new ByteArrayInputStream(whole)),
          Base64.getEncoder().encodeToString(MessageDigest.getInstance("SHA-256").digest(whole)),
          now.plus(USE));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(
          "This JDK cannot make a certificate for WebTransport. Add the module jdk.crypto.ec, or call withoutWebTransport().",
          e);
    }
  }

  /** RFC 5280 writes a year with two digits until 2049, and with four from then on. */
  private static byte[] time(Instant instant) {
    String text =
        DateTimeFormatter.ofPattern("uuuuMMddHHmmss'Z'").format(instant.atZone(ZoneOffset.UTC));
    boolean isShort = text.compareTo("2050") < 0;
    return der(isShort ? 0x17 : 0x18, text.substring(isShort ? 2 : 0).getBytes(US_ASCII));
  }

  private static byte[] der(int tag, byte[]... parts) {
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    for (byte[] part : parts) {
      content.writeBytes(part);
    }
    int length = content.size();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(tag);
    if (length > 0xff) {
      out.write(0x82);
      out.write(length >> 8);
    } else if (length > 0x7f) {
      out.write(0x81);
    }
    out.write(length);
    out.writeBytes(content.toByteArray());
    return out.toByteArray();
  }

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits);
  }
}
