package dev.replication.internal.session;

import java.util.Arrays;
import java.util.HexFormat;

/**
 * What a hello shows of a ticket. Anyone on the path can read it, so it finds a match and no more.
 *
 * @param routingKeyHex the hash of the ticket's body, which also names the ticket
 * @param sealedHex the ticket's claims, which only a holder of the ticket keys can open
 */
public record Pass(String routingKeyHex, String sealedHex) {
  /** What a client without a ticket shows. */
  public static final Pass NONE = of(new byte[HandshakeFormat.ROUTING_KEY_BYTES], new byte[0]);

  /** The room that a hello has for the sealed part. */
  public static final int MAX_SEALED_BYTES = 233;

  static Pass of(byte[] routingKey, byte[] sealed) {
    return new Pass(HexFormat.of().formatHex(routingKey), HexFormat.of().formatHex(sealed));
  }

  /** Returns the pass of the ticket with these parts. */
  public static Pass ofTicket(byte[] sealed, byte[] body) {
    return of(routingKeyOf(body), sealed);
  }

  /** Returns the routing key of the ticket with this body. */
  public static byte[] routingKeyOf(byte[] body) {
    return Crypto.sha256(body);
  }

  /** Returns whether this pass was shown for that body. */
  public boolean isFor(byte[] body) {
    return Arrays.equals(routingKey(), routingKeyOf(body));
  }

  /** Returns the hash of the ticket's body. */
  public byte[] routingKey() {
    return HexFormat.of().parseHex(routingKeyHex);
  }

  /** Returns the sealed part. */
  public byte[] sealed() {
    return HexFormat.of().parseHex(sealedHex);
  }
}
