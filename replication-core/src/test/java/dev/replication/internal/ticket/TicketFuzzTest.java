package dev.replication.internal.ticket;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.replication.Destination;
import dev.replication.VerifiedTicket;
import dev.replication.internal.session.TicketKey;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** Fuzz targets for what a client and a server read of a ticket. */
class TicketFuzzTest {
  private static final Destination SERVER =
      new Destination("game.test", 7777, "ab".repeat(32), "https://game.test");
  private static final Keyring KEYS =
      new Keyring(List.of(new TicketKey("01".repeat(32), "The key")), () -> 0);
  private static final TicketParts GENUINE = KEYS.issue(SERVER, "duel", "ada", new byte[9], 1_000);

  static Stream<byte[]> texts() {
    String text = GENUINE.text();
    return Stream.of(text, " " + text + "\r\n", text.substring(0, 150), text + ".", "rt1..", "")
        .map(each -> each.getBytes(UTF_8));
  }

  static Stream<byte[]> parts() {
    byte[] pass = GENUINE.pass().sealed();
    return Stream.of(pass, Arrays.copyOf(pass, 30), new byte[] {1, 2}, GENUINE.body());
  }

  @MethodSource("texts")
  @FuzzTest
  void text(byte[] input) {
    try {
      TicketParts parts = TicketParts.parse(new String(input, UTF_8));
      assertThat(TicketParts.parse(parts.text()).pass()).isEqualTo(parts.pass());
      onlyTheGenuineOpens(parts);
    } catch (IllegalArgumentException refused) {
      assertThat(refused).hasMessageStartingWith("That is not a ticket.");
    }
  }

  @MethodSource("parts")
  @FuzzTest
  void passOrBody(byte[] input) {
    for (boolean asPass : new boolean[] {true, false}) {
      TicketParts parts;
      try {
        parts =
            asPass
                ? new TicketParts(input, GENUINE.body())
                : new TicketParts(GENUINE.pass().sealed(), input);
      } catch (IllegalArgumentException unreadable) {
        continue;
      }
      onlyTheGenuineOpens(parts);
    }
  }

  /** A corpus may hold the genuine ticket of an earlier run, which differs only in its salt. */
  private static void onlyTheGenuineOpens(TicketParts parts) {
    try {
      VerifiedTicket ticket =
          new TicketCheck(KEYS, SERVER.fingerprint()).open(parts.pass()).complete(parts.body());
      assertThat(List.of(ticket.match(), ticket.player(), ticket.destination()))
          .containsExactly("duel", "ada", SERVER);
      assertThat(ticket.data()).isEqualTo(new byte[9]);
    } catch (TicketRefusal refusal) {
      assertThat(parts.text()).isNotEqualTo(GENUINE.text());
    }
  }
}
