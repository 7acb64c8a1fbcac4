package dev.replication.netty;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Destination;
import dev.replication.LoginRefusedException;
import dev.replication.LoginRequest;
import dev.replication.Match;
import dev.replication.MatchHost;
import dev.replication.NetTypes;
import dev.replication.PlayerController;
import dev.replication.Replicated;
import dev.replication.ServerRpc;
import dev.replication.Ticket;
import dev.replication.TicketKeys;
import dev.replication.support.Browser;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Tickets and hand-off in a real browser, with many matches behind its one port. */
class BrowserFleetTest {
  static final class Traveller extends PlayerController {
    @Replicated String place = "";
    Consumer<String> handOff;

    @ServerRpc
    void go(String match) {
      handOff.accept(match);
    }
  }

  private final TicketKeys keys = TicketKeys.parse(TicketKeys.newKey());
  private final BlockingQueue<String> outcomes = new LinkedBlockingQueue<>();

  private final class Place implements Match {
    Place(String name) {
      if (name.equals("vault")) {
        throw new LoginRefusedException("The vault is shut.");
      }
    }

    @Override
    public PlayerController login(LoginRequest request) {
      Destination here = request.ticket().orElseThrow().destination();
      Traveller player = new Traveller();
      player.place = request.ticket().orElseThrow().match();
      player.handOff =
          match ->
              player
                  .owningConnection()
                  .orElseThrow()
                  .handOff(issue(here, match))
                  .whenComplete(
                      (done, failure) ->
                          outcomes.add(failure == null ? "arrived" : failure.getMessage()));
      return player;
    }
  }

  @Test
  void pageJoinsWithATicketAloneAndFollowsHandOffs() throws Exception {
    BrowserTransport browsers = BrowserPlayTest.withPage().bind(BrowserGame.LOOPBACK);
    String url = "http://127.0.0.1:" + browsers.localAddress().getPort();
    try (MatchHost host =
            MatchHost.builder(NetTypes.of(Traveller.class), keys, Place::new).listen(browsers);
        Browser browser = new Browser()) {
      browser.open(URI.create(url));
      browser.awaitValue("location.origin + ' ' + document.readyState", url + " complete");
      String ticket =
          issue(new Destination("127.0.0.1", 1, host.fingerprint(), url), "town").text();
      String foreign = issue(new Destination("127.0.0.1", 1, "ab".repeat(32), url), "town").text();
      String udpOnly = issue(new Destination("127.0.0.1", 1, host.fingerprint()), "town").text();
      String altered =
          ticket.substring(0, 40) + (ticket.charAt(40) == 'A' ? 'B' : 'A') + ticket.substring(41);

      assertThat(BrowserPlayTest.run(browser, "travel", ticket, ""))
          .isEqualTo(
              "in town, left town, in cave, left cave, HAND_OFF_FAILED, LOGIN_REFUSED: The vault is shut.");
      assertThat(outcomes.poll(1, TimeUnit.MINUTES)).isEqualTo("arrived");
      assertThat(outcomes.poll(1, TimeUnit.MINUTES)).contains("The vault is shut.");
      assertThat(BrowserPlayTest.run(browser, "refusal", ticket, "")).startsWith("TICKET_USED");
      assertThat(BrowserPlayTest.run(browser, "refusal", altered, "")).startsWith("TICKET_INVALID");
      assertThat(BrowserPlayTest.run(browser, "refusal", ticket.substring(0, 150), ""))
          .startsWith("TICKET_INVALID");
      assertThat(BrowserPlayTest.run(browser, "refusal", foreign, "")).startsWith("TICKET_FOREIGN");
      assertThat(BrowserPlayTest.run(browser, "refusal", udpOnly, ""))
          .contains("no URL for browsers");
    }
  }

  private Ticket issue(Destination to, String match) {
    return keys.issue(to, match, "zoe", new byte[4_096], Duration.ofMinutes(5));
  }
}
