package dev.replication.internal.session;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/** The content of an identity file. Its fingerprint line doubles as a checksum of the key. */
final class IdentityText {
  private static final String HEADER = "replication-identity";
  private static final String VERSION = "1";
  private static final String PRIVATE_KEY = "private-key";
  private static final String FINGERPRINT = "fingerprint";

  private IdentityText() {}

  static byte[] format(X25519KeyPair keys) {
    return String.join(
            "\n",
            HEADER + " " + VERSION,
            "# Keep this file secret. Give clients only the fingerprint.",
            PRIVATE_KEY + " " + HexFormat.of().formatHex(keys.privateKey()),
            FINGERPRINT + " " + Fingerprint.ofKey(keys.publicKey()),
            "")
        .getBytes(UTF_8);
  }

  /** Throws IllegalArgumentException with the cause, which never quotes the key. */
  static X25519KeyPair parse(byte[] content) {
    List<String> lines =
        new String(content, charsetOf(content)).lines().map(IdentityText::normalize).toList();
    if (lines.stream().allMatch(String::isEmpty)) {
      throw new IllegalArgumentException("It is empty.");
    }
    if (lines.stream().anyMatch(line -> line.indexOf(0) >= 0)) {
      throw new IllegalArgumentException("It has zero bytes, so it is damaged or is not UTF-8.");
    }
    String version = valueOf(HEADER, lines);
    if (!version.equals(VERSION)) {
      throw new IllegalArgumentException(
          version.matches("[0-9]{1,9}")
              ? "It has version " + version + ", and this release reads only version 1."
              : "'" + HEADER + "' is not followed by a version number.");
    }
    rejectUnknown(lines);
    X25519KeyPair keys = new X25519KeyPair(hexOf(PRIVATE_KEY, lines));
    if (!Arrays.equals(hexOf(FINGERPRINT, lines), Crypto.sha256(keys.publicKey()))) {
      throw new IllegalArgumentException(
          "Its fingerprint does not belong to its private key, so one of them is damaged.");
    }
    return keys;
  }

  /** Windows editors and shells save UTF-16, and start it with a byte-order mark. */
  private static Charset charsetOf(byte[] content) {
    long start = content.length < 2 ? 0 : Wire.read(content, 0, 2);
    return start == 0xFEFF || start == 0xFFFE ? UTF_16 : UTF_8;
  }

  /** Returns the line in lower case, without blanks or its comment. */
  private static String normalize(String line) {
    StringBuilder kept = new StringBuilder();
    line.codePoints()
        .takeWhile(c -> c != '#')
        .filter(c -> !TypedHex.isBlank(c))
        .forEach(kept::appendCodePoint);
    return kept.toString().toLowerCase(Locale.ROOT);
  }

  private static void rejectUnknown(List<String> lines) {
    List<String> names = List.of(HEADER, PRIVATE_KEY, FINGERPRINT);
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      if (!line.isEmpty() && names.stream().noneMatch(line::startsWith)) {
        throw new IllegalArgumentException(
            "Line " + (i + 1) + " starts with none of " + String.join(", ", names) + " or #.");
      }
    }
  }

  private static byte[] hexOf(String name, List<String> lines) {
    return TypedHex.parse(valueOf(name, lines), "The value of '" + name + "'");
  }

  private static String valueOf(String name, List<String> lines) {
    List<String> found = lines.stream().filter(line -> line.startsWith(name)).distinct().toList();
    if (found.size() != 1) {
      throw new IllegalArgumentException(
          "It has %s '%s' line.".formatted(found.isEmpty() ? "no" : "more than one", name));
    }
    return found.get(0).substring(name.length());
  }
}
