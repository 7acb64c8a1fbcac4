package dev.replication.internal.session;

import static dev.replication.internal.session.X25519KeyPair.KEY_BYTES;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The datagrams of the handshake. Each answer echoes the first 8 bytes of the client's key, which
 * someone who cannot see the hello cannot guess.
 *
 * <pre>
 * hello           C0 | "REPL" | version (2) | client key (32) | cookie (16) | zeros up to 320
 * cookie          C1 | echo (8) | cookie (16)
 * reply           C2 | echo (8) | Noise message
 * version notice  C3 | echo (8) | version (2)
 * </pre>
 *
 * The first 15 bytes of a hello, and the version notice, must stay the same in every version.
 */
final class HandshakeFormat {
  static final int VERSION = 2;
  static final int COOKIE_BYTES = 16;

  /** Longer than any answer, so that the server is useless as an amplifier. */
  static final int HELLO_BYTES = 320;

  private static final int MAGIC = 0x5245504C;
  private static final int VERSION_BYTES = 2;
  private static final int ECHO_BYTES = 8;
  private static final int VERSION_OFFSET = 5;
  private static final int KEY_OFFSET = VERSION_OFFSET + VERSION_BYTES;
  private static final int COOKIE_OFFSET = KEY_OFFSET + KEY_BYTES;
  private static final int PADDING_OFFSET = COOKIE_OFFSET + COOKIE_BYTES;
  private static final int BODY_OFFSET = 1 + ECHO_BYTES;

  private HandshakeFormat() {}

  static byte[] prologue() {
    return ByteBuffer.allocate(KEY_OFFSET - 1).putInt(MAGIC).putShort((short) VERSION).array();
  }

  static byte[] hello(byte[] clientKey, byte[] cookie) {
    ByteBuffer hello = ByteBuffer.allocate(HELLO_BYTES);
    return hello.put((byte) Wire.HELLO).put(prologue()).put(clientKey).put(cookie).array();
  }

  /** Returns whether this starts as a hello of any version does. */
  static boolean isHello(byte[] data, int offset, int length) {
    return length >= KEY_OFFSET + ECHO_BYTES && Wire.read(data, offset + 1, Integer.BYTES) == MAGIC;
  }

  static int versionOfHello(byte[] data, int offset) {
    return (int) Wire.read(data, offset + VERSION_OFFSET, VERSION_BYTES);
  }

  static long echoOfHello(byte[] data, int offset) {
    return Wire.read(data, offset + KEY_OFFSET, ECHO_BYTES);
  }

  static boolean isPadded(byte[] data, int offset, int length) {
    int padding = 0;
    for (int i = PADDING_OFFSET; i < length; i++) {
      padding |= data[offset + i];
    }
    return length == HELLO_BYTES && padding == 0;
  }

  static byte[] keyOfHello(byte[] data, int offset) {
    return Arrays.copyOfRange(data, offset + KEY_OFFSET, offset + COOKIE_OFFSET);
  }

  static byte[] cookieOfHello(byte[] data, int offset) {
    return Arrays.copyOfRange(data, offset + COOKIE_OFFSET, offset + PADDING_OFFSET);
  }

  static byte[] versionNotice(byte[] hello, int offset) {
    byte[] echo = Arrays.copyOfRange(hello, offset + KEY_OFFSET, offset + KEY_OFFSET + ECHO_BYTES);
    byte[] version = ByteBuffer.allocate(VERSION_BYTES).putShort((short) VERSION).array();
    return answer(Wire.VERSION_NOTICE, echo, version);
  }

  static int versionOfNotice(byte[] body) {
    return (int) Wire.read(body, 0, VERSION_BYTES);
  }

  static byte[] answer(int kind, byte[] clientKey, byte[] body) {
    ByteBuffer answer = ByteBuffer.allocate(BODY_OFFSET + body.length);
    return answer.put((byte) kind).put(clientKey, 0, ECHO_BYTES).put(body).array();
  }

  /** Returns whether a datagram of this kind and length can be a server's answer to a hello. */
  static boolean isAnswer(int kind, int length) {
    int bodyBytes = length - BODY_OFFSET;
    return switch (kind) {
      case Wire.COOKIE -> bodyBytes == COOKIE_BYTES;
      case Wire.REPLY -> bodyBytes > NoiseNx.REPLY_OVERHEAD && length < HELLO_BYTES;
      case Wire.VERSION_NOTICE -> bodyBytes == VERSION_BYTES;
      default -> false;
    };
  }

  static boolean echoes(byte[] clientKey, byte[] data, int offset) {
    return Arrays.equals(clientKey, 0, ECHO_BYTES, data, offset + 1, offset + BODY_OFFSET);
  }

  static byte[] bodyOfAnswer(byte[] data, int offset, int length) {
    return Arrays.copyOfRange(data, offset + BODY_OFFSET, offset + length);
  }
}
