package dev.replication;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.replication.internal.session.TicketKey;
import dev.replication.internal.ticket.Claims;
import dev.replication.internal.ticket.Keyring;
import dev.replication.internal.ticket.TicketParts;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;

/**
 * The secrets that a game's backend shares with its servers. The first key makes tickets, and the
 * tickets of all are accepted. Safe from any thread.
 *
 * <pre>{@code
 * TicketKeys keys = TicketKeys.load(Path.of("ticket.keys"));
 * Ticket ticket = keys.issue(server, "match-17", "ada", loadout, Duration.ofMinutes(5));
 * }</pre>
 */
public final class TicketKeys {
  private static final int MAX_FILE_BYTES = 65_536;

  final Keyring ring;

  private TicketKeys(List<TicketKey> keys, InstantSource clock) {
    ring = new Keyring(keys, clock::millis);
  }

  /** Returns a new random key: 64 hexadecimal digits, as from {@code openssl rand -hex 32}. */
  public static String newKey() {
    byte[] key = new byte[32];
    new SecureRandom().nextBytes(key);
    return HexFormat.of().formatHex(key);
  }

  /**
   * Reads keys, one on each line. Empty lines and {@code #} comments are passed over.
   *
   * @throws IllegalArgumentException if there is no key, or a line is none; it never quotes a key
   */
  public static TicketKeys parse(String text) {
    List<String> lines = text.replace("\uFEFF", "").lines().toList();
    List<TicketKey> keys = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).split("#", 2)[0];
      if (!line.isBlank()) {
        keys.add(new TicketKey(line, "The ticket key on line " + (i + 1)));
      }
    }
    if (keys.isEmpty()) {
      throw new IllegalArgumentException("There is no ticket key.");
    }
    return new TicketKeys(List.copyOf(keys), InstantSource.system());
  }

  /**
   * Reads a UTF-8 file, as {@link #parse} reads a text.
   *
   * @throws UncheckedIOException if the file cannot be read
   * @throws IllegalArgumentException if its content is not a list of keys
   */
  public static TicketKeys load(Path file) {
    String fix = " It must be UTF-8, with a key on each line: `openssl rand -hex 32` makes one.";
    try (InputStream in = Files.newInputStream(file)) {
      byte[] content = in.readNBytes(MAX_FILE_BYTES + 1);
      if (content.length > MAX_FILE_BYTES) {
        throw new IllegalArgumentException("It has more than " + MAX_FILE_BYTES + " bytes.");
      }
      return parse(new String(content, UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read the file " + file + " (" + e + ")." + fix, e);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "Cannot use the file " + file + ": " + e.getMessage() + fix, e);
    }
  }

  /** Returns a copy whose tickets expire by another clock than the system's, for tests. */
  public TicketKeys withClock(InstantSource clock) {
    return new TicketKeys(ring.keys(), Objects.requireNonNull(clock, "clock"));
  }

  /**
   * Takes over the keys of {@code next}, also for the servers that run with this object. Players
   * who have joined stay.
   */
  public void replaceWith(TicketKeys next) {
    ring.setKeys(next.ring.keys());
  }

  /**
   * Makes a ticket, without asking the server.
   *
   * @param match the match's name, of at most 64 bytes
   * @param player the player's id, of at most 64 bytes
   * @param data at most 4,096 bytes for {@link VerifiedTicket#data()}, which the player can neither
   *     read nor change
   * @param lifetime how long the player may join and reconnect with it. Who is in the match by then
   *     stays.
   */
  public Ticket issue(Destination to, String match, String player, byte[] data, Duration lifetime) {
    if (Objects.requireNonNull(data, "data").length > TicketParts.MAX_DATA_BYTES) {
      throw new IllegalArgumentException(
          "data has %s bytes, and a ticket holds %s. Store the rest, and put its id in the ticket."
              .formatted(data.length, TicketParts.MAX_DATA_BYTES));
    }
    return new Ticket(
        ring.issue(
            Objects.requireNonNull(to, "to"),
            Checks.text("match", match, Claims.MAX_NAME_BYTES),
            Checks.text("player", player, Claims.MAX_NAME_BYTES),
            data,
            Checks.positiveNanos("lifetime", lifetime) / 1_000_000));
  }
}
