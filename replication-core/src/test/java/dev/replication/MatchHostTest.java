package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.Disconnect.Cause;
import dev.replication.Fleet.Node;
import dev.replication.Fleet.Player;
import dev.replication.testing.LinkConditions;
import dev.replication.testing.SimulatedNetwork;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class MatchHostTest {
  private Fleet fleet = new Fleet(LinkConditions.PERFECT, Worlds.SEED);

  private Player join(Node process, String match, String player) {
    return fleet.join(fleet.ticket(process, match, player, ""));
  }

  private Disconnect refusal(Node process, String match) {
    return fleet.ending(fleet.connect(fleet.ticket(process, match, "late", "")));
  }

  @OnEachLink
  void firstTicketOpensAMatchAndItClosesWhenEmpty(LinkConditions link) {
    fleet = new Fleet(link, Worlds.SEED);
    Node process = fleet.start();
    List<Player> players =
        List.of(join(process, "a", "ada"), join(process, "b", "bob"), join(process, "a", "cy"));
    assertThat(players).extracting(Player::match).containsExactly("a", "b", "a");
    assertThat(process.host().load()).isEqualTo(new MatchHost.Load(2, 200, 3, 0));
    assertThat(process.host().matches().get("a").connections()).hasSize(2);
    assertThat(process.host().stats().connections()).hasSize(3);

    players.get(1).client.close();
    fleet.run(Duration.ofSeconds(9));
    assertThat(process.host().matches()).containsOnlyKeys("a", "b");
    fleet.run(Duration.ofSeconds(2));
    assertThat(process.host().load()).isEqualTo(new MatchHost.Load(1, 200, 2, 1));
    join(process, "b", "bob");
    assertThat(fleet.events).containsSubsequence("open b", "end b", "open b");
  }

  @Test
  void matchIsReachedOverEachTransport() {
    List<SimulatedNetwork> networks = List.of(new SimulatedNetwork(1), new SimulatedNetwork(2));
    MatchHost host =
        MatchHost.builder(Fleet.TYPES, fleet.keys, fleet.matches)
            .manualTicks()
            .listen(networks.get(0).serverTransport(), networks.get(1).serverTransport());
    for (int port = 1; port <= 2; port++) {
      Destination to = new Destination("game.test", port, host.fingerprint());
      fleet.processes.add(new Node(networks.get(port - 1), host, to));
    }
    join(fleet.processes.get(1), "a", "ada");
    join(fleet.processes.get(0), "a", "bob");
    assertThat(host.load()).isEqualTo(new MatchHost.Load(1, 200, 2, 0));
  }

  @OnEachLink
  void matchPastTheLimitIsRefusedWhileOthersStillTakePlayers(LinkConditions link) {
    fleet = new Fleet(link, Worlds.SEED);
    Node process = fleet.start(host -> host.maxMatches(1));
    join(process, "a", "ada");
    assertThat(refusal(process, "b").message()).contains("maxMatches");
    assertThat(join(process, "a", "bob").match()).isEqualTo("a");
    assertThat(process.host().stats().count(NetCounter.JOINS_REFUSED)).isEqualTo(1);
  }

  @OnEachLink
  void matchThatThrowsEndsAloneAndKeepsItsCounts(LinkConditions link) {
    fleet = new Fleet(link, Worlds.SEED);
    fleet.matches =
        name ->
            fleet.new Room(name) {
              @Override
              public void update(NetServer server) {
                if (server.connections().size() == 2) {
                  throw new StackOverflowError("boom");
                }
              }
            };
    Node process = fleet.start();
    Player ada = join(process, "bad", "ada");
    Player bob = join(process, "good", "bob");
    fleet.connect(fleet.ticket(process, "bad", "cy", ""));

    assertThat(fleet.ending(ada))
        .isEqualTo(new Disconnect(Cause.CLOSED_BY_PEER, "The match failed."));
    fleet.run(Duration.ofSeconds(20));
    assertThat(bob.match()).isEqualTo("good");
    assertThat(fleet.events).containsSubsequence("ada leaves bad: CLOSED", "end bad");
    assertThat(fleet.errors).singleElement().asString().contains("match bad", "boom");
    assertThat(process.host().stats().count(NetCounter.MATCHES_FAILED)).isEqualTo(1);
  }

  @OnEachLink
  void matchThatCannotOpenRefusesItsPlayers(LinkConditions link) {
    fleet = new Fleet(link, Worlds.SEED);
    fleet.matches =
        name -> {
          throw name.equals("unknown")
              ? new LoginRefusedException("No such mode.")
              : new IllegalStateException("secret");
        };
    Node process = fleet.start();
    assertThat(refusal(process, "unknown"))
        .isEqualTo(new Disconnect(Cause.LOGIN_REFUSED, "No such mode."));
    assertThat(fleet.errors).isEmpty();
    assertThat(refusal(process, "broken").message()).contains("failed to open");
    assertThat(fleet.errors).singleElement().asString().contains("secret");

    fleet.matches = name -> fleet.new Room(name);
    fleet.run(Duration.ofSeconds(3));
    assertThat(join(process, "broken", "ada").match()).isEqualTo("broken");
  }

  @Test
  void matchThatTheGameEndedIsNotOpenedAgainByItsPlayers() {
    Node process = fleet.start();
    Ticket ticket = fleet.ticket(process, "a", "ada", "");
    Player ada = fleet.join(ticket);
    NetServer server = process.host().matches().get("a");
    server.execute(() -> server.close("Red wins."));
    assertThat(fleet.ending(ada).message()).isEqualTo("Red wins.");
    assertThat(fleet.ending(fleet.connect(ticket)).cause()).isEqualTo(Cause.TICKET_USED);
    assertThat(process.host().load().matches()).isZero();
  }

  @OnEachLink
  void matchThatEndsBeforeItsFirstLoginTellsItsPlayerWhy(LinkConditions link) {
    for (int frames : new int[] {0, 1, 4}) {
      Fleet own = new Fleet(link, Worlds.SEED);
      own.matches =
          name ->
              own.new Room(name) {
                int left = frames;

                @Override
                public void begin(NetServer server) {
                  update(server);
                }

                @Override
                public void update(NetServer server) {
                  if (left-- == 0) {
                    server.close("Called off.");
                  }
                }
              };

      assertThat(own.ending(own.connect(own.ticket(own.start(), "a", "ada", ""))))
          .isEqualTo(new Disconnect(Cause.CLOSED_BY_PEER, "Called off."));
      assertThat(own.events).containsOnlyOnce("open a", "end a");
    }
  }

  @Test
  void floodOfOneConnectionIsDroppedBeforeAnyMatchPaysForIt() {
    Node process = fleet.start();
    Player bob = join(process, "flooded", "bob");
    Player cy = join(process, "other", "cy");
    int[] copies = {1};
    Ticket ticket = fleet.ticket(process, "flooded", "eve", "");
    Player eve =
        fleet.add(
            NetDriver.client(Fleet.TYPES)
                .connect(
                    ticket,
                    to ->
                        new ForwardingTransport(fleet.dial(to)) {
                          @Override
                          public void send(SocketAddress at, byte[] data, int offset, int length) {
                            for (int i = 0; i < copies[0]; i++) {
                              super.send(at, data, offset, length);
                            }
                            copies[0] = 1;
                          }
                        }));
    fleet.runUntil(() -> eve.match() != null);
    copies[0] = 5_000;
    fleet.seated.values().forEach(guest -> guest.match = "still playing");
    fleet.run(Duration.ofSeconds(1));

    assertThat(List.of(bob, cy)).extracting(Player::match).containsOnly("still playing");
    NetStats stats = process.host().stats();
    assertThat(stats.count(NetCounter.MATCH_DATAGRAMS_DROPPED)).isGreaterThan(4_700);
    assertThat(stats.count(NetCounter.REPLAYED_PACKETS)).isBetween(1L, 260L);
    assertThat(stats.count(NetCounter.PACKETS_LOST)).isZero();
  }

  @OnEachLink
  void drainOpensNoMatchAndClosesWhenThePlayersAreHandedOff(LinkConditions link)
      throws InterruptedException {
    fleet = new Fleet(link, Worlds.SEED);
    Node old = fleet.start();
    Node next = fleet.start();
    fleet.matches =
        name ->
            fleet.new Room(name) {
              @Override
              public void drain(NetServer server) {
                tickets.forEach(
                    (player, ticket) ->
                        fleet
                            .connection(ticket.player())
                            .handOff(fleet.ticket(next, "moved", ticket.player(), "")));
              }
            };
    List<Player> players = List.of(join(old, "a", "ada"), join(old, "b", "bob"));
    old.host().drain(Duration.ofMinutes(10));
    assertThat(refusal(old, "c").message()).contains("shutting down");
    fleet.runUntil(() -> !old.host().isHealthy());

    assertThat(old.host().awaitClosed(Duration.ZERO)).isTrue();
    assertThat(players).extracting(Player::match).containsOnly("moved");
    assertThat(old.host().stats().count(NetCounter.HAND_OFFS_FAILED)).isZero();
  }

  @OnEachLink
  void drainLetsAMatchPlayOnUntilItsBound(LinkConditions link) throws InterruptedException {
    fleet = new Fleet(link, Worlds.SEED);
    Node process = fleet.start();
    Player ada = join(process, "a", "ada");
    process.host().drain(Duration.ofSeconds(30));
    process.host().drain(Duration.ofHours(1));
    join(process, "a", "bob");
    fleet.run(Duration.ofSeconds(20));
    assertThat(ada.match()).isEqualTo("a");
    fleet.run(Duration.ofSeconds(11));

    assertThat(fleet.ending(ada).message()).contains("shutting down");
    assertThat(process.host().awaitClosed(Duration.ZERO)).isTrue();
  }

  @Test
  void closeLogsEveryPlayerOut() {
    Node process = fleet.start();
    Player ada = join(process, "a", "ada");
    process.host().close();
    assertThat(fleet.events).endsWith("ada leaves a: CLOSED", "end a");
    assertThat(fleet.ending(ada).cause()).isEqualTo(Cause.CLOSED_BY_PEER);
  }

  @Test
  void misuseNamesTheFix() {
    MatchHost.Builder builder = MatchHost.builder(Fleet.TYPES, fleet.keys, fleet.matches);
    assertThatThrownBy(builder::listen).hasMessageContaining("needs a transport");
    assertThatThrownBy(() -> builder.listen(new SimulatedNetwork(1).newLink()))
        .hasMessageContaining("a client's transport");
    try (MatchHost host = builder.listen(new SimulatedNetwork(1).serverTransport())) {
      assertThatThrownBy(host::tick).hasMessageContaining("manualTicks()");
    }
  }
}
