package dev.replication.internal.session;

/** The kinds of datagram, told apart by their first byte, and big-endian access to their fields. */
final class Wire {
  static final int MAX_DATAGRAM_BYTES = 1_200;

  /** Stands for every first byte below 0x80, whose other bits belong to the packet number. */
  static final int SHORT_DATA = 0x00;

  static final int LONG_DATA = 0x80;
  static final int GOODBYE = 0x81;
  static final int PATH_CHALLENGE = 0x82;
  static final int PATH_RESPONSE = 0x83;

  static final int HELLO = 0xC0;
  static final int COOKIE = 0xC1;
  static final int REPLY = 0xC2;
  static final int VERSION_NOTICE = 0xC3;
  static final int RESET = 0xC4;

  static final int UNKNOWN = -1;

  private Wire() {}

  /** Returns the datagram's kind, which may be none of the above. */
  static int kindOf(byte[] data, int offset, int length) {
    if (length < 1 || length > MAX_DATAGRAM_BYTES) {
      return UNKNOWN;
    }
    return data[offset] >= 0 ? SHORT_DATA : data[offset] & 0xFF;
  }

  static boolean isSealed(int kind) {
    return kind == SHORT_DATA || (kind >= LONG_DATA && kind <= PATH_RESPONSE);
  }

  static long read(byte[] data, int offset, int bytes) {
    long value = 0;
    for (int i = 0; i < bytes; i++) {
      value = value << 8 | (data[offset + i] & 0xFF);
    }
    return value;
  }

  static void write(byte[] data, int offset, int bytes, long value) {
    for (int i = 0; i < bytes; i++) {
      data[offset + i] = (byte) (value >>> (8 * (bytes - 1 - i)));
    }
  }
}
