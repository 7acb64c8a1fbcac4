package dev.replication.internal.session;

import static dev.replication.internal.session.X25519KeyPair.KEY_BYTES;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The datagrams of the handshake. Each answer echoes the first 8 bytes of the client's key, which
 * someone who cannot see the hello cannot guess.
 *
 * <pre>
 * hello           C0 | "REPL" | version (2) | client key (32) | cookie (16)
 *                    | routing key (32) | sealed pass, which starts with its length | zeros up to 320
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
  static final int ROUTING_KEY_BYTES = 32;

  /** Longer than any answer, so that the server is useless as an amplifier. */
  static final int HELLO_BYTES = 320;

  private static final int MAGIC = 0x5245504C;
  private static final int VERSION_BYTES = 2;
  private static final int ECHO_BYTES = 8;
  private static final int VERSION_OFFSET = 5;
  private static final int KEY_OFFSET = VERSION_OFFSET + VERSION_BYTES;
  private static final int COOKIE_OFFSET = KEY_OFFSET + KEY_BYTES;
  private static final int ROUTING_OFFSET = COOKIE_OFFSET + COOKIE_BYTES;
  private static final int PASS_OFFSET = ROUTING_OFFSET + ROUTING_KEY_BYTES;
  private static final int BODY_OFFSET = 1 + ECHO_BYTES;
  private static final byte[] ZEROS = new byte[HELLO_BYTES];

  private HandshakeFormat() {}

  static byte[] prologue() {
    return ByteBuffer.allocate(KEY_OFFSET - 1).putInt(MAGIC).putShort((short) VERSION).array();
  }

  static byte[] hello(byte[] clientKey, byte[] cookie, Pass pass) {
    ByteBuffer hello = ByteBuffer.allocate(HELLO_BYTES);
    hello.put((byte) Wire.HELLO).put(prologue()).put(clientKey).put(cookie);
    return hello.put(pass.routingKey()).put(pass.sealed()).array();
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

  static Pass passOfHello(byte[] data, int offset) {
    int start = offset + PASS_OFFSET;
    int end = offset + HELLO_BYTES;
    // Whatever is not padding counts as the pass, so that the ticket's check judges all of it.
    int least = data[start] == 0 ? start : start + 1 + Byte.toUnsignedInt(data[start]);
    while (end > least && data[end - 1] == 0) {
      end--;
    }
    return Pass.of(
        Arrays.copyOfRange(data, offset + ROUTING_OFFSET, start),
        Arrays.copyOfRange(data, start, end));
  }

  /** Returns whether a hello has its full size, and either a ticket's parts or zeros for both. */
  static boolean isPadded(byte[] data, int offset, int length) {
    return length == HELLO_BYTES
        && isZero(data, offset + ROUTING_OFFSET, offset + PASS_OFFSET)
            == isZero(data, offset + PASS_OFFSET, offset + HELLO_BYTES);
  }

  private static boolean isZero(byte[] data, int from, int to) {
    return Arrays.equals(data, from, to, ZEROS, 0, to - from);
  }

  static byte[] keyOfHello(byte[] data, int offset) {
    return Arrays.copyOfRange(data, offset + KEY_OFFSET, offset + COOKIE_OFFSET);
  }

  static byte[] cookieOfHello(byte[] data, int offset) {
    return Arrays.copyOfRange(data, offset + COOKIE_OFFSET, offset + ROUTING_OFFSET);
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
