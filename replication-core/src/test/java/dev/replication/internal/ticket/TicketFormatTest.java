package dev.replication.internal.ticket;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Destination;
import dev.replication.VerifiedTicket;
import dev.replication.internal.session.TicketKey;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;

class TicketFormatTest {
  private static final String FINGERPRINT = "ab".repeat(32);
  private static final Keyring KEYS =
      new Keyring(List.of(new TicketKey("01".repeat(32), "The key")), () -> 0);

  private static VerifiedTicket open(String text) throws TicketRefusal {
    TicketParts parts = TicketParts.parse(text);
    return new TicketCheck(KEYS, FINGERPRINT).open(parts.pass()).complete(parts.body());
  }

  @Property(tries = 200, seed = "21")
  void serverReadsWhatTheBackendWrote(
      @ForAll @StringLength(min = 1, max = 21) String match,
      @ForAll @StringLength(min = 1, max = 21) String player,
      @ForAll @IntRange(min = 1, max = 65_535) int port,
      @ForAll @Size(max = 4_096) byte[] data)
      throws TicketRefusal {
    Destination to = new Destination("h".repeat(1 + port % 255), port, FINGERPRINT);
    VerifiedTicket ticket = open(KEYS.issue(to, match, player, data, 1).text());
    assertThat(List.of(ticket.match(), ticket.player(), ticket.destination()))
        .containsExactly(match, player, to);
    assertThat(ticket.data()).isEqualTo(data);
  }

  @Example
  void exampleOfTheProtocolPageSaysWhatThePageDoes() throws Exception {
    String page = Files.readString(Path.of("../docs/protocol-tickets.md"));
    String text = page.lines().filter(line -> line.startsWith("rt1.")).findFirst().orElseThrow();
    VerifiedTicket ticket = open(text);
    assertThat(List.of(ticket.match(), ticket.player(), new String(ticket.data(), UTF_8)))
        .containsExactly("duel", "ada", "sword");
    assertThat(ticket.destination())
        .isEqualTo(new Destination("game.example", 7777, FINGERPRINT, "https://game.example"));
    assertThat(page).contains(TicketParts.parse(text).pass().routingKeyHex());
  }
}
