package dev.replication;

import static dev.replication.Fleet.LIFETIME;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.Disconnect.Cause;
import dev.replication.Fleet.Node;
import dev.replication.Fleet.Player;
import dev.replication.testing.LinkConditions;
import dev.replication.testing.SimulatedNetwork;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;

class TicketTest {
  private static final byte[] NO_DATA = {};

  private Fleet fleet;
  private Node process;

  private void start(LinkConditions link) {
    fleet = new Fleet(link, Worlds.SEED);
    process = fleet.start();
  }

  private Ticket ticket(String player) {
    return fleet.ticket(process, "duel", player, "sword");
  }

  private void assertRefused(Player player, Cause cause, String words, NetCounter counter) {
    assertThat(fleet.ending(player).cause()).isEqualTo(cause);
    assertThat(player.ending().message()).contains(words);
    assertThat(process.host().stats().count(counter)).isEqualTo(1);
  }

  @OnEachLink
  void plainServerShowsPreLoginWhatTheBackendWrote(LinkConditions link) {
    start(link);
    SimulatedNetwork network = new SimulatedNetwork(2);
    List<LoginRequest> requests = new ArrayList<>();
    GameMode mode =
        new GameMode() {
          @Override
          public CompletionStage<?> preLogin(LoginRequest request) {
            requests.add(request);
            return GameMode.super.preLogin(request);
          }
        };
    NetServer server =
        NetDriver.server(Fleet.TYPES)
            .tickets(fleet.keys)
            .gameMode(mode)
            .listen(network.serverTransport());
    Destination here = new Destination("::1", 7777, server.fingerprint(), "https://game.test/a");
    byte[] largest = "ä".repeat(2_048).getBytes(UTF_8);
    Ticket ticket = fleet.keys.issue(here, "m".repeat(64), "ö".repeat(32), largest, LIFETIME);
    var transport = network.newLink();
    transport.setConditions(link);
    NetClient client =
        NetDriver.client(Fleet.TYPES).option("hat", "red").connect(ticket, to -> transport);
    NetClient stranger = NetDriver.client(Fleet.TYPES).connect(network.newLink());
    NetClient bot = NetDriver.client(Fleet.TYPES).connect(server.localTransport());
    for (int i = 0; i < 300; i++) {
      network.advance(Fleet.FRAME);
      List.of(server, client, stranger, bot).forEach(NetDriver::tickFlush);
    }

    assertThat(client.isConnected() && bot.isConnected()).isTrue();
    assertThat(stranger.disconnectReason().orElseThrow().cause()).isEqualTo(Cause.TICKET_INVALID);
    assertThat(requests).hasSize(2);
    assertThat(requests.get(0).ticket()).isEmpty();
    VerifiedTicket seen = requests.get(1).ticket().orElseThrow();
    assertThat(List.of(seen.player(), seen.match(), seen.destination()))
        .containsExactly("ö".repeat(32), "m".repeat(64), here);
    assertThat(seen.data()).isEqualTo(largest);
    assertThat(requests.get(1).options()).isEqualTo(Map.of("hat", "red"));
    assertThat(requests.get(1).token()).isEmpty();
  }

  @Test
  void serverWithoutKeysSaysThatItTakesNoTickets() {
    start(LinkConditions.PERFECT);
    SimulatedNetwork network = new SimulatedNetwork(2);
    NetServer server = NetDriver.server(Fleet.TYPES).listen(network.serverTransport());
    Destination here = new Destination("game.test", 1, server.fingerprint());
    NetClient client =
        NetDriver.client(Fleet.TYPES)
            .connect(fleet.keys.issue(here, "a", "b", NO_DATA, LIFETIME), to -> network.newLink());
    for (int i = 0; i < 10; i++) {
      network.advance(Fleet.FRAME);
      List.of(server, client).forEach(NetDriver::tickFlush);
    }
    assertThat(client.disconnectReason().orElseThrow().message()).contains("Builder.tickets");
  }

  @OnEachLink
  void forgedTicketIsRefused(LinkConditions link) {
    start(link);
    Ticket forged = fleet.newKeys().issue(process.destination(), "duel", "eve", NO_DATA, LIFETIME);
    assertRefused(
        fleet.connect(forged), Cause.TICKET_INVALID, "forged", NetCounter.TICKETS_INVALID);
    assertThat(fleet.events).isEmpty();
  }

  @OnEachLink
  void clientWithoutTicketIsRefused(LinkConditions link) {
    start(link);
    Player player =
        fleet.add(NetDriver.client(Fleet.TYPES).connect(fleet.dial(process.destination())));
    assertRefused(player, Cause.TICKET_INVALID, "needs a ticket", NetCounter.TICKETS_INVALID);
  }

  @OnEachLink
  void expiredTicketIsRefusedButItsPlayerStays(LinkConditions link) {
    start(link);
    Player early = fleet.join(ticket("ada"));
    Ticket late = fleet.ticket(process, "other", "bob", "");
    fleet.now = fleet.now.plus(LIFETIME);
    assertRefused(fleet.connect(late), Cause.TICKET_EXPIRED, "expired", NetCounter.TICKETS_EXPIRED);
    assertThat(early.match()).isEqualTo("duel");
    assertThat(fleet.events).doesNotContain("open other");
  }

  @OnEachLink
  void ticketForAnotherServerIsRefused(LinkConditions link) {
    start(link);
    Ticket foreign = fleet.ticket(fleet.start(), "duel", "ada", "");
    Player player =
        fleet.add(
            NetDriver.client(Fleet.TYPES)
                .connect(foreign, to -> fleet.dial(process.destination())));
    assertRefused(player, Cause.TICKET_FOREIGN, "another server", NetCounter.TICKETS_FOREIGN);
    assertThat(fleet.events).isEmpty();
  }

  @Test
  void noByteOfATicketCanBeAltered() {
    start(LinkConditions.PERFECT);
    String[] parts = ticket("ada").text().split("\\.", -1);
    List<Player> tried = new ArrayList<>();
    for (int part = 1; part <= 2; part++) {
      for (int at = 0; at < Base64.getUrlDecoder().decode(parts[part]).length; at++) {
        byte[] bytes = Base64.getUrlDecoder().decode(parts[part]);
        bytes[at] ^= 2;
        String[] altered = parts.clone();
        altered[part] = Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
        try {
          Ticket ticket = Ticket.parse(String.join(".", altered));
          tried.add(
              fleet.add(
                  NetDriver.client(Fleet.TYPES)
                      .connect(ticket, to -> process.network().newLink())));
        } catch (IllegalArgumentException unreadable) {
          assertThat(unreadable).hasMessageContaining("not a ticket");
        }
      }
    }
    assertThat(tried)
        .hasSizeGreaterThan(140)
        .extracting(player -> fleet.ending(player).cause())
        .containsOnly(Cause.TICKET_INVALID, Cause.TICKET_FOREIGN);
    assertThat(process.host().stats().count(NetCounter.TICKETS_INVALID)).isEqualTo(tried.size());
    assertThat(fleet.events).isEmpty();
  }

  @Test
  void playerCannotReadTheNamesOrTheData() {
    start(LinkConditions.PERFECT);
    Ticket ticket = fleet.ticket(process, "secret-match", "secret-player", "secret-data");
    for (String part : ticket.text().substring("rt1.".length()).split("\\.", -1)) {
      assertThat(new String(Base64.getUrlDecoder().decode(part), ISO_8859_1))
          .doesNotContain("secret");
      assertThat(ticket.toString()).doesNotContain(part);
    }
  }

  @Test
  void helloSeenOnThePathLetsNobodyInAndTakesNoPlace() {
    fleet = new Fleet(LinkConditions.PERFECT, Worlds.SEED);
    fleet.matches = this::seatsForOne;
    process = fleet.start();
    List<byte[]> hellos = new ArrayList<>();
    Ticket adas = ticket("ada");
    NetDriver.client(Fleet.TYPES)
        .connect(
            adas,
            to ->
                new ForwardingTransport(fleet.dial(to)) {
                  @Override
                  public void send(SocketAddress address, byte[] data, int offset, int length) {
                    hellos.add(data.clone());
                  }
                })
        .tickFlush();
    int routingKeyAt = 55;
    Player eve =
        fleet.add(
            NetDriver.client(Fleet.TYPES)
                .connect(
                    ticket("eve"),
                    to ->
                        new ForwardingTransport(fleet.dial(to)) {
                          @Override
                          public void send(SocketAddress at, byte[] data, int offset, int length) {
                            if (data[0] == (byte) 0xc0) {
                              System.arraycopy(
                                  hellos.get(0),
                                  routingKeyAt,
                                  data,
                                  routingKeyAt,
                                  length - routingKeyAt);
                            }
                            super.send(at, data, offset, length);
                          }
                        }));
    fleet.run(Fleet.FRAME.multipliedBy(3));
    eve.crashed = true;
    assertThat(fleet.join(adas).match()).isEqualTo("duel");
    eve.crashed = false;
    assertRefused(eve, Cause.TICKET_INVALID, "altered", NetCounter.TICKETS_INVALID);
    assertThat(fleet.events).containsExactly("open duel", "ada joins duel with sword");
  }

  @OnEachLink
  void copyOfATicketNeitherJoinsNorThrowsItsPlayerOut(LinkConditions link) {
    start(link);
    Ticket ticket = ticket("ada");
    Player ada = fleet.join(ticket);
    assertRefused(fleet.connect(ticket), Cause.TICKET_USED, "connected", NetCounter.TICKETS_USED);
    assertThat(ada.match()).isEqualTo("duel");
    assertThat(fleet.events).containsExactly("open duel", "ada joins duel with sword");
  }

  @OnEachLink
  void ofCopiesThatComeAtOnceOneJoins(LinkConditions link) {
    start(link);
    Ticket ticket = ticket("ada");
    List<Player> all = List.of(fleet.connect(ticket), fleet.connect(ticket), fleet.connect(ticket));
    fleet.run(Duration.ofSeconds(10));
    assertThat(all).filteredOn(player -> player.match() != null).hasSize(1);
    assertThat(process.host().stats().count(NetCounter.TICKETS_USED)).isEqualTo(2);
  }

  @OnEachLink
  void playerReconnectsToAFullMatchAfterACrashOrAGoodbye(LinkConditions link) {
    fleet = new Fleet(link, Worlds.SEED);
    fleet.matches = this::seatsForOne;
    process = fleet.start();
    Ticket ticket = ticket("ada");
    fleet.join(ticket).crashed = true;
    fleet.join(ticket).client.close();
    fleet.join(ticket);
    assertThat(fleet.ending(fleet.connect(ticket("bob"))).cause()).isEqualTo(Cause.SERVER_FULL);
    assertThat(fleet.events)
        .filteredOn(event -> event.contains("leaves"))
        .containsExactly("ada leaves duel: REPLACED", "ada leaves duel: CLOSED_BY_PEER");
  }

  @OnEachLink
  void newerTicketReplacesThePlayerAndSpendsTheOlder(LinkConditions link) {
    start(link);
    Ticket older = ticket("ada");
    Player first = fleet.join(older);
    Player second = fleet.join(ticket("ada"));
    assertThat(fleet.ending(first).cause()).isEqualTo(Cause.REPLACED);
    assertRefused(fleet.connect(older), Cause.TICKET_USED, "spent", NetCounter.TICKETS_USED);
    assertThat(second.match()).isEqualTo("duel");
  }

  @OnEachLink
  void olderTicketThrowsNobodyOut(LinkConditions link) {
    start(link);
    Ticket leaked = ticket("ada");
    fleet.tick();
    Player ada = fleet.join(ticket("ada"));
    assertRefused(
        fleet.connect(leaked), Cause.TICKET_USED, "connected already", NetCounter.TICKETS_USED);
    assertThat(ada.match()).isEqualTo("duel");
  }

  @Test
  void kickSpendsTheTicket() {
    start(LinkConditions.PERFECT);
    Ticket ticket = ticket("ada");
    Player ada = fleet.join(ticket);
    fleet.connection("ada").kick("Out.");
    fleet.ending(ada);
    assertRefused(fleet.connect(ticket), Cause.TICKET_USED, "spent", NetCounter.TICKETS_USED);
  }

  @Test
  void ticketSeatsNoSecondLocalPlayer() {
    start(LinkConditions.PERFECT);
    Player ada = fleet.join(ticket("ada"));
    ada.client.addLocalPlayer(Map.of(), NO_DATA);
    fleet.run(Duration.ofSeconds(1));
    assertThat(ada.client.controllers()).hasSize(1);
    assertThat(process.host().stats().count(NetCounter.JOINS_REFUSED)).isEqualTo(1);
  }

  @Test
  void keysRotateWhileTheHostRuns() {
    start(LinkConditions.PERFECT);
    String old = TicketKeys.newKey();
    String next = TicketKeys.newKey();
    fleet.keys.replaceWith(TicketKeys.parse(old));
    List<Ticket> underOld = List.of(ticket("ada"), ticket("bob"));
    fleet.keys.replaceWith(TicketKeys.parse(next + "\n" + old));
    Ticket underNext = ticket("cy");
    Player ada = fleet.join(underOld.get(0));
    fleet.keys.replaceWith(TicketKeys.parse(next));

    fleet.join(underNext);
    assertRefused(
        fleet.connect(underOld.get(1)), Cause.TICKET_INVALID, "lacks", NetCounter.TICKETS_INVALID);
    assertThat(ada.match()).isEqualTo("duel");
  }

  @Test
  void valuesPastTheLimitsAreRefusedByName() {
    start(LinkConditions.PERFECT);
    Destination to = process.destination();
    TicketKeys keys = fleet.keys;
    assertThatThrownBy(() -> keys.issue(to, "m".repeat(65), "p", NO_DATA, LIFETIME))
        .hasMessageContaining("match must have 1 to 64 bytes");
    assertThatThrownBy(() -> keys.issue(to, "m", "", NO_DATA, LIFETIME))
        .hasMessageContaining("player must");
    assertThatThrownBy(() -> keys.issue(to, "m", "\ud800", NO_DATA, LIFETIME))
        .hasMessageContaining("surrogate");
    assertThatThrownBy(() -> keys.issue(to, "m", "p", new byte[4_097], LIFETIME))
        .hasMessageContaining("holds 4096");
    assertThatThrownBy(() -> keys.issue(to, "m", "p", NO_DATA, Duration.ZERO))
        .hasMessageContaining("lifetime");
    assertThatThrownBy(() -> new Destination("udp://a", 1, to.fingerprint()))
        .hasMessageContaining("host must");
    assertThatThrownBy(() -> new Destination("a", 1, to.fingerprint(), "javascript:x"))
        .hasMessageContaining("browserUrl must");
    assertThatThrownBy(() -> TicketKeys.parse("# none\n")).hasMessageContaining("no ticket key");
    assertThatThrownBy(() -> TicketKeys.parse(TicketKeys.newKey() + "\nabc123"))
        .hasMessageContaining("line 2")
        .hasMessageNotContaining("abc123");
    assertThatThrownBy(
            () ->
                NetDriver.client(Fleet.TYPES).token(new byte[1]).connect(ticket("a"), fleet::dial))
        .hasMessageContaining("sends no token");
  }

  private Match seatsForOne(String name) {
    return fleet.new Room(name) {
      @Override
      public void configure(NetServer.Builder server) {
        server.maxConnections(1);
      }
    };
  }
}
