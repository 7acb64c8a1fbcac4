package dev.replication;

import dev.replication.internal.session.Fingerprint;
import dev.replication.internal.ticket.TicketParts;
import java.util.Objects;

/**
 * The server that a {@link Ticket} leads to, as players reach it.
 *
 * @param host a name, or an IPv4 or IPv6 address, of at most 255 bytes
 * @param port the UDP port
 * @param fingerprint the server's, as from {@link MatchHost#fingerprint()}
 * @param browserUrl the {@code http} or {@code https} URL for browsers, of at most 255 bytes; empty
 *     if the server has none
 */
public record Destination(String host, int port, String fingerprint, String browserUrl) {
  /** Refuses a part that no client could use, and puts the fingerprint into its plain form. */
  public Destination {
    Checks.text("host", host, TicketParts.MAX_ADDRESS_BYTES);
    if (!host.matches("[^\\s\\p{Cc}/\\[\\]]+") || host.matches("[^:]*:[^:]*")) {
      throw new IllegalArgumentException(
          "host must be a bare name or address, with no spaces, scheme, port or brackets.");
    }
    if (port < 1 || port > 65_535) {
      throw new IllegalArgumentException("port must be between 1 and 65535, but is " + port + ".");
    }
    fingerprint = Fingerprint.parse(fingerprint).toString();
    if (!Objects.requireNonNull(browserUrl, "browserUrl").isEmpty()) {
      Checks.text("browserUrl", browserUrl, TicketParts.MAX_ADDRESS_BYTES);
      if (!browserUrl.matches("https?://[^\\s\\p{Cc}]+")) {
        throw new IllegalArgumentException(
            "browserUrl must start with https:// or http://, and have no spaces.");
      }
    }
  }

  /** Names a server that takes no browsers. */
  public Destination(String host, int port, String fingerprint) {
    this(host, port, fingerprint, "");
  }
}
