package dev.replication.internal.bits;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** UTF-8 that also carries lone surrogates, which the JDK's encoder turns into question marks. */
public final class LosslessUtf8 {
  private static final int[] LEAD_BITS = {0x00, 0xc0, 0xe0, 0xf0};

  private LosslessUtf8() {}

  /** Returns the bytes of any string. */
  public static byte[] encode(String text) {
    if (!hasSurrogate(text)) {
      return text.getBytes(StandardCharsets.UTF_8);
    }
    byte[] bytes = new byte[text.length() * 3];
    int length = 0;
    for (int codePoint : text.codePoints().toArray()) {
      int trailing = trailingBytes(codePoint);
      bytes[length++] = (byte) (LEAD_BITS[trailing] | (codePoint >>> (6 * trailing)));
      for (int i = trailing - 1; i >= 0; i--) {
        bytes[length++] = (byte) (0x80 | ((codePoint >>> (6 * i)) & 0x3f));
      }
    }
    return Arrays.copyOf(bytes, length);
  }

  /** Undoes {@link #encode}. */
  public static String decode(byte[] bytes) {
    StringBuilder text = new StringBuilder(bytes.length);
    int next = 0;
    while (next < bytes.length) {
      int lead = bytes[next++] & 0xff;
      int trailing = lead < 0xc0 ? 0 : lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
      int codePoint = lead - LEAD_BITS[trailing];
      for (int i = 0; i < trailing; i++) {
        require(next < bytes.length && (bytes[next] & 0xc0) == 0x80);
        codePoint = (codePoint << 6) | (bytes[next++] & 0x3f);
      }
      require(codePoint <= Character.MAX_CODE_POINT && trailingBytes(codePoint) == trailing);
      text.appendCodePoint(codePoint);
    }
    return text.toString();
  }

  static boolean isAscii(String text) {
    int all = 0;
    for (int i = 0; i < text.length(); i++) {
      all |= text.charAt(i);
    }
    return all < 0x80;
  }

  private static boolean hasSurrogate(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  private static int trailingBytes(int codePoint) {
    return codePoint < 0x80 ? 0 : codePoint < 0x800 ? 1 : codePoint < 0x1_0000 ? 2 : 3;
  }

  private static void require(boolean wellFormed) {
    if (!wellFormed) {
      throw new MalformedDataException("a string is not UTF-8");
    }
  }
}
