package dev.replication.internal.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.replication.Disconnect;
import dev.replication.Disconnect.Cause;
import java.nio.ByteBuffer;
import java.util.List;

/** A {@link Disconnect} on the wire: one byte for the cause, then the message in UTF-8. */
final class DisconnectCodec {
  /** A cause travels as its position here plus one. Only ever append. */
  private static final List<Cause> CAUSES =
      List.of(
          Cause.CLOSED,
          Cause.CLOSED_BY_PEER,
          Cause.TIMED_OUT,
          Cause.KICKED,
          Cause.REPLACED,
          Cause.LOGIN_REFUSED,
          Cause.SERVER_FULL,
          Cause.TYPES_DIFFER,
          Cause.VERSION_DIFFERS,
          Cause.UNTRUSTED_SERVER,
          Cause.RPC_REJECTED,
          Cause.LIMIT_EXCEEDED,
          Cause.PROTOCOL_ERROR,
          Cause.SERVER_RESTARTED,
          Cause.TICKET_INVALID,
          Cause.TICKET_EXPIRED,
          Cause.TICKET_FOREIGN,
          Cause.TICKET_USED,
          Cause.HANDED_OFF,
          Cause.HAND_OFF_FAILED);

  private DisconnectCodec() {}

  /** Encodes the reason, cutting its message between characters if it does not fit. */
  static byte[] encode(Disconnect why, int maxBytes) {
    byte[] text = why.message().getBytes(UTF_8);
    int kept = Math.min(text.length, maxBytes - 1);
    while (kept < text.length && isContinuation(text[kept])) {
      kept--;
    }
    byte code = (byte) (CAUSES.indexOf(why.cause()) + 1);
    return ByteBuffer.allocate(1 + kept).put(code).put(text, 0, kept).array();
  }

  /** Decodes any bytes at all: a peer that says goodbye badly is gone all the same. */
  static Disconnect decode(byte[] data, int length) {
    if (length == 0) {
      return new Disconnect(Cause.PROTOCOL_ERROR, "The other end left without giving a cause.");
    }
    int index = (data[0] & 0xFF) - 1;
    Cause cause = index >= 0 && index < CAUSES.size() ? CAUSES.get(index) : Cause.CLOSED_BY_PEER;
    return new Disconnect(cause, new String(data, 1, length - 1, UTF_8));
  }

  private static boolean isContinuation(byte utf8) {
    return (utf8 & 0xC0) == 0x80;
  }
}
