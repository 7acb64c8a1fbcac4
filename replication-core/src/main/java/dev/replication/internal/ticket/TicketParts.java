package dev.replication.internal.ticket;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.replication.Destination;
import dev.replication.internal.session.Pass;
import dev.replication.internal.session.TicketKey;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HexFormat;

/**
 * A ticket, as far as a client can read it. Immutable.
 *
 * <pre>
 * text  "rt1." | base64url(sealed pass) | "." | base64url(body)
 * body  fingerprint (32) | port (2) | length (1), host | length (1), browser URL | sealed data
 * </pre>
 *
 * The pass goes in the hello, so that a server can refuse or route before it keeps any state. The
 * body goes in the login, under the session's encryption, and proves that the client has the ticket
 * and has not merely seen its pass. The pass is sealed over the body's hash, which binds the two.
 */
public final class TicketParts {
  /** The most bytes of the game's own. */
  public static final int MAX_DATA_BYTES = 4_096;

  /** The most UTF-8 in a host or a URL. */
  public static final int MAX_ADDRESS_BYTES = 255;

  static final int FINGERPRINT_BYTES = 32;

  private static final String PREFIX = "rt1.";
  private static final int MAX_CHARS = 8_192;

  private final byte[] sealedPass;
  private final byte[] body;
  private final Destination destination;
  final byte[] sealedData;

  TicketParts(byte[] sealedPass, byte[] body) {
    this.sealedPass = sealedPass;
    this.body = body;
    try {
      ByteBuffer in = ByteBuffer.wrap(body);
      String fingerprint = HexFormat.of().formatHex(take(in, FINGERPRINT_BYTES));
      int port = in.getChar();
      destination = new Destination(takeText(in), port, fingerprint, takeText(in));
      sealedData = take(in, in.remaining());
    } catch (BufferUnderflowException e) {
      throw new IllegalArgumentException("It is cut short.", e);
    }
    if (sealedData.length < TicketKey.TAG_BYTES
        || sealedData.length > TicketKey.TAG_BYTES + MAX_DATA_BYTES
        || sealedPass.length == 0
        || sealedPass.length > Pass.MAX_SEALED_BYTES) {
      throw new IllegalArgumentException("A part of it has an impossible length.");
    }
  }

  /** Reads a ticket's text. The IllegalArgumentException for a bad one never repeats it. */
  public static TicketParts parse(String given) {
    try {
      if (given.length() > MAX_CHARS) {
        throw new IllegalArgumentException("It has more than " + MAX_CHARS + " characters.");
      }
      String text = given.strip();
      String[] parts = text.split("\\.", -1);
      if (!text.startsWith(PREFIX) || parts.length != 3) {
        throw new IllegalArgumentException("It does not have the form rt1.PASS.BODY.");
      }
      return new TicketParts(
          Base64.getUrlDecoder().decode(parts[1]), Base64.getUrlDecoder().decode(parts[2]));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "That is not a ticket. Pass exactly what Ticket.text() returned. " + e.getMessage(), e);
    }
  }

  static byte[] bodyOf(Destination to, byte[] sealedData) {
    ByteBuffer out =
        ByteBuffer.allocate(FINGERPRINT_BYTES + 4 + 2 * MAX_ADDRESS_BYTES + sealedData.length);
    out.put(HexFormat.of().parseHex(to.fingerprint())).putChar((char) to.port());
    putText(out, to.host());
    putText(out, to.browserUrl());
    return written(out.put(sealedData));
  }

  /** Returns what {@link #parse} reads. */
  public String text() {
    Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
    return PREFIX + base64.encodeToString(sealedPass) + "." + base64.encodeToString(body);
  }

  /** Returns where the ticket leads. */
  public Destination destination() {
    return destination;
  }

  /** Returns what goes in the hello. */
  public Pass pass() {
    return Pass.ofTicket(sealedPass, body);
  }

  /** Returns a copy of what goes in the login. */
  public byte[] body() {
    return body.clone();
  }

  static void putText(ByteBuffer out, String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    out.put((byte) utf8.length).put(utf8);
  }

  static String takeText(ByteBuffer in) {
    return new String(take(in, Byte.toUnsignedInt(in.get())), UTF_8);
  }

  static byte[] take(ByteBuffer in, int count) {
    byte[] bytes = new byte[count];
    in.get(bytes);
    return bytes;
  }

  static byte[] written(ByteBuffer out) {
    return take(out, out.flip().remaining());
  }
}
