package dev.replication.internal.ticket;

import java.nio.ByteBuffer;
import java.util.HexFormat;

/** What a pass says: who may join which match on which server, and until when. */
public record Claims(
    long issuedAtMillis, long expiresAtMillis, String fingerprint, String match, String player) {
  /** The most UTF-8 in the name of a match or a player, so that a pass fits a hello. */
  public static final int MAX_NAME_BYTES = 64;

  static Claims decode(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    return new Claims(
        in.getLong(),
        in.getLong(),
        HexFormat.of().formatHex(TicketParts.take(in, TicketParts.FINGERPRINT_BYTES)),
        TicketParts.takeText(in),
        TicketParts.takeText(in));
  }

  byte[] encode() {
    ByteBuffer out =
        ByteBuffer.allocate(
            2 * Long.BYTES + TicketParts.FINGERPRINT_BYTES + 2 * (1 + MAX_NAME_BYTES));
    out.putLong(issuedAtMillis).putLong(expiresAtMillis).put(HexFormat.of().parseHex(fingerprint));
    TicketParts.putText(out, match);
    TicketParts.putText(out, player);
    return TicketParts.written(out);
  }
}
