package dev.replication.internal.session;

import dev.replication.internal.support.PeerText;
import java.util.HexFormat;

/** Reads 32 bytes of hexadecimal as people paste and type it. */
final class TypedHex {
  private static final int DIGITS = 64;

  private TypedHex() {}

  /**
   * Ignores letter case, blanks, colons and hyphens. An error never repeats the text, which may be
   * a secret.
   */
  static byte[] parse(String text, String what) {
    StringBuilder digits = new StringBuilder();
    int position = 0;
    for (int c : text.codePoints().toArray()) {
      position++;
      if (HexFormat.isHexDigit(c)) {
        digits.append((char) c);
      } else if (!isBlank(c) && c != ':' && c != '-') {
        throw new IllegalArgumentException(
            "%s has '%s' at position %s, where only 0-9 and a-f belong."
                .formatted(what, PeerText.escape(Character.toString(c)), position));
      }
    }
    if (digits.length() != DIGITS) {
      throw new IllegalArgumentException(
          "%s has %s hexadecimal digits instead of %s.".formatted(what, digits.length(), DIGITS));
    }
    return HexFormat.of().parseHex(digits);
  }

  /** Includes what cannot be seen: no-break and zero-width spaces, and byte-order marks. */
  static boolean isBlank(int c) {
    return Character.isWhitespace(c)
        || Character.isSpaceChar(c)
        || Character.getType(c) == Character.FORMAT;
  }
}
