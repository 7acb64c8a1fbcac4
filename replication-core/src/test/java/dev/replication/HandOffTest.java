package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Disconnect.Cause;
import dev.replication.Fleet.Guest;
import dev.replication.Fleet.Node;
import dev.replication.Fleet.Player;
import dev.replication.testing.LinkConditions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

@SuppressWarnings("FutureReturnValueIgnored") // Some tests ask only where the player is.
class HandOffTest {
  private Fleet fleet;
  private Node here;
  private Node there;
  private Ticket first;
  private Player ada;

  private void start(LinkConditions link) {
    fleet = new Fleet(link, Worlds.SEED);
    here = fleet.start(host -> host.emptyTimeout(Duration.ZERO));
    there = fleet.start(host -> host.maxMatches(1));
    first = fleet.ticket(here, "lobby", "ada", "nothing");
    ada = fleet.join(first);
  }

  private CompletableFuture<?> handOff(Ticket ticket) {
    return fleet.connection("ada").handOff(ticket).toCompletableFuture();
  }

  private CompletableFuture<?> handOffTo(Node process) {
    return handOff(fleet.ticket(process, "cave", "ada", "gold"));
  }

  private void assertGameHears(CompletableFuture<?> outcome, String words) {
    fleet.runUntil(outcome::isDone);
    assertThat(outcome.handle((value, error) -> error).join())
        .isInstanceOf(HandOffFailedException.class)
        .hasMessageContaining(words);
    assertThat(here.host().stats().count(NetCounter.HAND_OFFS_FAILED)).isEqualTo(1);
    assertThat(fleet.seated).doesNotContainKey("ada");
  }

  private void assertBothHear(CompletableFuture<?> outcome, String words) {
    assertGameHears(outcome, words);
    assertThat(fleet.ending(ada).cause()).isEqualTo(Cause.HAND_OFF_FAILED);
    assertThat(ada.ending().message()).contains(words);
  }

  @OnEachLink
  void playerLeavesAfterTheLastCallsAndArrivesWithTheBytes(LinkConditions link) {
    start(link);
    NetClient old = ada.client;
    Guest replica = (Guest) old.controller();
    Guest guest = fleet.seated.get("ada");
    guest.rpc(guest::tell, "farewell");
    CompletableFuture<?> outcome = handOffTo(there);
    fleet.runUntil(outcome::isDone);

    assertThat(outcome).isCompleted();
    assertThat(ada.match()).isEqualTo("cave");
    assertThat(replica.heard).containsExactly("farewell");
    assertThat(old.disconnectReason().orElseThrow().cause()).isEqualTo(Cause.HANDED_OFF);
    assertThat(old.followHandOff()).isSameAs(ada.client);
    assertThat(fleet.events)
        .containsSubsequence("ada leaves lobby: HANDED_OFF", "ada joins cave with gold");
  }

  @OnEachLink
  void matchMayCloseInTheFrameOfAHandOffAndEvenOpenAgain(LinkConditions link) {
    start(link);
    fleet.run(Duration.ofSeconds(2));
    Guest guest = fleet.seated.get("ada");
    Guest replica = (Guest) ada.client.controller();
    guest.rpc(guest::tell, "farewell");
    CompletableFuture<?> outcome = handOff(fleet.ticket(here, "lobby", "ada", "gold"));
    guest.netDriver().close();
    fleet.runUntil(outcome::isDone);

    assertThat(outcome).isCompleted();
    assertThat(replica.heard).containsExactly("farewell");
    assertThat(fleet.events)
        .containsSubsequence("end lobby", "open lobby", "ada joins lobby with gold");
    assertThat(fleet.errors).isEmpty();
  }

  @OnEachLink
  void failureAfterTheMatchHasClosedIsStillHeard(LinkConditions link) {
    start(link);
    fleet.stopped.add(there);
    NetDriver server = fleet.seated.get("ada").netDriver();
    CompletableFuture<?> outcome = handOffTo(there);
    server.close();

    assertBothHear(outcome, "TIMED_OUT");
  }

  @OnEachLink
  void oldTicketIsSpentEvenAfterItsMatchHasClosed(LinkConditions link) {
    start(link);
    handOffTo(here);
    fleet.runUntil(() -> fleet.events.contains("end lobby"));
    assertThat(fleet.ending(fleet.connect(first)).cause()).isEqualTo(Cause.TICKET_USED);
    assertThat(ada.match()).isEqualTo("cave");
  }

  @OnEachLink
  void refusalIsReportedToBoth(LinkConditions link) {
    start(link);
    fleet.join(fleet.ticket(there, "taken", "bob", ""));
    assertBothHear(handOffTo(there), "SERVER_FULL");
  }

  @OnEachLink
  void deadServerIsReportedToBoth(LinkConditions link) {
    start(link);
    fleet.stopped.add(there);
    assertBothHear(handOffTo(there), "TIMED_OUT");
  }

  @OnEachLink
  void unknownHostIsReportedToBoth(LinkConditions link) {
    start(link);
    Destination nowhere = new Destination("nowhere.test", 99, there.host().fingerprint());
    assertBothHear(
        handOff(fleet.keys.issue(nowhere, "cave", "ada", new byte[0], Fleet.LIFETIME)),
        "no such host");
  }

  @OnEachLink
  void gameHearsOfAClientThatCrashes(LinkConditions link) {
    start(link);
    ada.crashed = true;
    assertGameHears(handOffTo(there), "silent");
  }

  @Test
  void gameHearsOfAClientThatClosesWithoutFollowing() {
    start(LinkConditions.PERFECT);
    ada.crashed = true;
    CompletableFuture<?> outcome = handOffTo(there);
    fleet.runUntil(
        () -> {
          ada.client.tickFlush();
          return ada.ending() != null;
        });
    ada.client.close();
    assertGameHears(outcome, "closed");
  }

  @Test
  void secondHandOffOfOneConnectionFailsAndSendsNoTicket() {
    start(LinkConditions.PERFECT);
    NetConnection connection = fleet.connection("ada");
    CompletableFuture<?> outcome = handOffTo(there);
    assertThat(connection.handOff(fleet.ticket(here, "other", "ada", "")).toCompletableFuture())
        .isCompletedExceptionally();
    fleet.runUntil(outcome::isDone);
    assertThat(ada.match()).isEqualTo("cave");
  }

  @OnEachLink
  void playerArrivesThoughTheOldServerDies(LinkConditions link) {
    start(link);
    NetClient old = ada.client;
    handOffTo(there);
    fleet.runUntil(() -> old.disconnectReason().isPresent());
    fleet.stopped.add(here);
    fleet.runUntil(() -> "cave".equals(ada.match()));
    fleet.run(Duration.ofSeconds(20));
    assertThat(ada.match()).isEqualTo("cave");
  }

  /** The fleet itself fails on a second seat. */
  @Property(tries = 8, seed = "21")
  void playerIsNeverInTwoMatchesWhateverTicketsAreTriedAgain(@ForAll long seed) {
    Random random = new Random(seed);
    fleet =
        new Fleet(
            LinkConditions.PERFECT
                .withLoss(0.15)
                .withLatency(Duration.ofMillis(40))
                .withJitter(Duration.ofMillis(60)),
            seed);
    List<Node> all = List.of(fleet.start(), fleet.start());
    List<Ticket> issued = new ArrayList<>(List.of(fleet.ticket(all.get(0), "m0", "ada", "")));
    fleet.join(issued.get(0));
    for (int step = 0; step < 30; step++) {
      int action = step == 0 ? 0 : random.nextInt(4);
      if (action < 2 && fleet.seated.containsKey("ada") && fleet.connection("ada").isOpen()) {
        issued.add(0, fleet.ticket(all.get(random.nextInt(2)), "m" + random.nextInt(3), "ada", ""));
        handOff(issued.get(0));
      } else if (action == 2) {
        fleet.players.get(random.nextInt(fleet.players.size())).crashed = true;
      } else {
        fleet.connect(issued.get(random.nextInt(Math.min(3, issued.size()))));
      }
      fleet.run(Duration.ofMillis(random.nextInt(1_500)));
    }
    fleet.players.forEach(player -> player.crashed = true);
    Player last = fleet.connect(issued.get(0));
    fleet.runUntil(() -> last.match() != null);
    assertThat(fleet.events).anyMatch(event -> event.endsWith("HANDED_OFF"));
    assertThat(fleet.errors).isEmpty();
  }
}
