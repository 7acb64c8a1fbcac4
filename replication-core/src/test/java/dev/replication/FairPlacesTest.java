package dev.replication;

import static dev.replication.Disconnect.Cause.LOGIN_REFUSED;
import static dev.replication.Disconnect.Cause.SERVER_FULL;
import static dev.replication.Disconnect.Cause.TIMED_OUT;
import static dev.replication.Disconnect.Cause.TYPES_DIFFER;
import static dev.replication.Disconnect.Cause.VERSION_DIFFERS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.testing.SimulatedLink;
import dev.replication.testing.SimulatedNetwork;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who gets in when room is short, and who hears of a refusal. */
@SuppressWarnings("AddressSelection") // Every address here is a literal.
class FairPlacesTest {
  private static final String OFFICE = "192.0.2.1";
  private static final String HOME = "192.0.2.2";

  private final SimulatedNetwork network = new SimulatedNetwork(Worlds.SEED);
  private final Disguise door = new Disguise(network.serverTransport());
  private final List<NetClient> clients = new ArrayList<>();
  private final List<Disconnect.Cause> refusals = new ArrayList<>();
  private String wording;
  private NetServer server;

  private final Doorman doorman =
      new Doorman() {
        @Override
        public String joinRefused(SocketAddress address, Disconnect why) {
          refusals.add(why.cause());
          return wording == null ? why.message() : wording;
        }
      };

  @AfterEach
  void close() {
    clients.forEach(NetClient::close);
    server.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {OFFICE, "2001:db8::%x"})
  void oneHostLeavesPlacesForOthers(String host) {
    listen(builder -> builder.maxConnections(40));

    List<NetClient> crowd = join(host, 40);

    assertThat(crowd).filteredOn(NetClient::isConnected).hasSize(30);
    assertThat(reasons(crowd))
        .hasSize(10)
        .allMatch(why -> why.message().contains("maxConnectionsPerHost is 30"));
    assertThat(server.stats().count(NetCounter.JOINS_REFUSED_FOR_HOST)).isEqualTo(10);
    assertThat(join(HOME, 10)).allMatch(NetClient::isConnected);
  }

  @Test
  void partyFillsASmallServer() {
    listen(builder -> builder.maxConnections(16));

    assertThat(join(OFFICE, 16)).allMatch(NetClient::isConnected);
  }

  @Test
  void loadTestOnLoopbackFillsAnyServer() {
    listen(builder -> builder.maxConnections(40));

    assertThat(join("127.0.0.1", 40)).allMatch(NetClient::isConnected);
  }

  @Test
  void chosenBoundHoldsOnLoopbackTooAndALeaverFreesItsPlace() {
    listen(builder -> builder.maxConnectionsPerHost(2));
    List<NetClient> pair = join("127.0.0.1", 2);
    assertThat(reasons(join("127.0.0.1", 1))).map(Disconnect::cause).containsExactly(SERVER_FULL);

    pair.get(0).close();

    assertThat(join("127.0.0.1", 1)).allMatch(NetClient::isConnected);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void hostWhoseJoinsNeverFinishMakesWay(boolean forAPlace) {
    listen(
        builder ->
            forAPlace
                ? builder.maxConnections(8)
                : builder.limits(NetLimits.DEFAULT.withMaxJoins(8)));
    doorman.onPreLogin = request -> new CompletableFuture<>();
    List<NetClient> stuck = join(OFFICE, 8);
    doorman.onPreLogin = request -> CompletableFuture.completedFuture(null);

    assertThat(join(HOME, 1)).allMatch(NetClient::isConnected);
    assertThat(reasons(stuck)).map(Disconnect::cause).containsExactly(SERVER_FULL);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void playerWhoReturnsToAFullServerHasAPlaceAndAStrangerHasNone(boolean keptOnLogout) {
    Map<String, PlayerController> players = new HashMap<>();
    doorman.onLogin =
        request ->
            players.computeIfAbsent(request.options().get("name"), name -> new PlayerController());
    doorman.onPostLogin = player -> player.setKeptOnLogout(keptOnLogout);
    listen(builder -> builder.maxConnections(2));
    NetClient bob = joinAs("bob");
    clients.remove(joinAs("ann"));
    run(60);

    assertThat(joinAs("eve").disconnectReason().map(Disconnect::cause)).contains(SERVER_FULL);
    assertThat(doorman.steps).endsWith("abandoned SERVER_FULL");
    NetClient ann = joinAs("ann");

    assertThat(ann.controller().netGuid()).isEqualTo(players.get("ann").netGuid());
    assertThat(bob.isConnected()).isTrue();
    assertThat(server.connections()).hasSize(2);
    assertThat(server.actors(PlayerController.class)).hasSize(2);
  }

  @Test
  void eachRefusalIsCountedByItsCauseAndTheGameWordsIt() {
    wording = "Please update.";
    listen(builder -> builder.maxConnections(1));
    NetClient oldBuild = NetDriver.client(NetTypes.of()).connect(network.newLink());
    clients.add(oldBuild);
    run(30);
    doorman.onPreLogin =
        request -> CompletableFuture.failedFuture(new LoginRefusedException("Banned."));
    NetClient banned = joinAs("banned");
    doorman.onPreLogin = request -> CompletableFuture.completedFuture(null);
    joinAs("ann");
    NetClient late = joinAs("late");
    helloOfAnotherVersion();

    assertThat(refusals).containsExactly(TYPES_DIFFER, LOGIN_REFUSED, SERVER_FULL, VERSION_DIFFERS);
    assertThat(reasons(List.of(oldBuild, banned, late)))
        .containsExactly(
            new Disconnect(TYPES_DIFFER, wording),
            new Disconnect(LOGIN_REFUSED, wording),
            new Disconnect(SERVER_FULL, wording));
    assertThat(
            Stream.of(
                NetCounter.JOINS_REFUSED_FOR_TYPES,
                NetCounter.JOINS_REFUSED_AT_LOGIN,
                NetCounter.JOINS_REFUSED,
                NetCounter.JOINS_REFUSED_FOR_VERSION))
        .map(server.stats()::count)
        .containsOnly(1L);
  }

  @Test
  void playerWhoNeverLoadsANewMapTimesOutAndTheGameSeesWhoHasLoaded() {
    listen(builder -> builder.joinTimeout(Duration.ofSeconds(5)));
    NetClient quick = joinAs("quick");
    NetClient.Listener never =
        new NetClient.Listener() {
          @Override
          public CompletionStage<?> loadMap(NetClient client, String map) {
            return new CompletableFuture<>();
          }
        };
    NetClient stuck = NetDriver.client(Radio.TYPES).listener(never).connect(network.newLink());
    clients.add(stuck);
    run(300);
    assertThat(server.connections()).map(NetConnection::hasLoadedMap).containsExactly(true, true);

    server.changeMap("caves");
    assertThat(server.connections()).map(NetConnection::hasLoadedMap).containsExactly(false, false);
    run(120);
    assertThat(server.connections()).map(NetConnection::hasLoadedMap).containsExactly(true, false);
    run(60);

    assertThat(quick.isConnected()).isTrue();
    Disconnect why = stuck.disconnectReason().orElseThrow();
    assertThat(why.cause()).isEqualTo(TIMED_OUT);
    assertThat(why.message()).contains("Loading the map", "joinTimeout");
  }

  private void listen(UnaryOperator<NetServer.Builder> settings) {
    server = settings.apply(NetDriver.server(Radio.TYPES).gameMode(doorman)).listen(door);
  }

  private List<NetClient> join(String host, int count) {
    door.host = host;
    List<NetClient> added =
        Stream.generate(() -> NetDriver.client(Radio.TYPES).connect(network.newLink()))
            .limit(count)
            .toList();
    clients.addAll(added);
    run(30);
    return added;
  }

  private NetClient joinAs(String name) {
    NetClient client =
        NetDriver.client(Radio.TYPES).option("name", name).connect(network.newLink());
    clients.add(client);
    run(30);
    return client;
  }

  /**
   * Every version's hello starts with the same bytes, and the sixth and seventh are the version.
   */
  private void helloOfAnotherVersion() {
    SimulatedLink link = network.newLink();
    Transport older =
        new ForwardingTransport(link) {
          @Override
          public void send(SocketAddress to, byte[] data, int offset, int length) {
            data[offset + 6] = 1;
            super.send(to, data, offset, length);
          }
        };
    clients.add(NetDriver.client(Radio.TYPES).connect(older));
    run(30);
  }

  private void run(int frames) {
    for (int i = 0; i < frames; i++) {
      network.advance(Duration.ofMillis(33));
      server.tickFlush();
      clients.forEach(NetClient::tickFlush);
    }
  }

  private static List<Disconnect> reasons(List<NetClient> some) {
    return some.stream().flatMap(client -> client.disconnectReason().stream()).toList();
  }

  /** Shows each link to the server as a port of the host that was set when it first spoke. */
  private static final class Disguise extends ForwardingTransport {
    private final Map<SocketAddress, SocketAddress> shown = new HashMap<>();
    private final Map<SocketAddress, SocketAddress> real = new HashMap<>();
    String host = HOME;

    Disguise(Transport inner) {
      super(inner);
    }

    @Override
    public void receive(Receiver receiver) {
      super.receive(
          (from, data, offset, length, arrived) -> {
            int number = 1 + shown.size();
            shown.putIfAbsent(from, new InetSocketAddress(host.formatted(number), number));
            real.put(shown.get(from), from);
            receiver.datagram(shown.get(from), data, offset, length, arrived);
          });
    }

    @Override
    public void send(SocketAddress to, byte[] data, int offset, int length) {
      super.send(real.get(to), data, offset, length);
    }
  }
}
