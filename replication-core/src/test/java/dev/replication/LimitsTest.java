package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.internal.driver.ModifiedClient;
import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What happens past each limit: the error or the cause, the counter, and who carries on. */
class LimitsTest {
  private static final NetLimits DEFAULT = NetLimits.DEFAULT;

  record Link(Link next) {}

  static class Shelf extends Actor {
    @Replicated byte[] left = {};
    @Replicated byte[] right = {};
    @Replicated int[] sizes;
    @Replicated Link chain;
  }

  private static final NetTypes TYPES = NetTypes.of(Radio.class, Radio.Antenna.class, Shelf.class);

  private final List<Throwable> errors = new ArrayList<>();
  private final Doorman doorman = new Doorman();
  private TestWorld world;
  private TestClient alice;
  private TestClient bob;
  private Radio radio;
  private Radio replica;

  private void start(NetLimits limits) {
    world =
        Worlds.builder(TYPES, LinkConditions.PERFECT)
            .server(s -> s.limits(limits).gameMode(doorman).maxConnections(5).onError(errors::add))
            .clients(client -> client.limits(limits))
            .build();
    alice = world.join();
    bob = world.join();
    radio = Radio.ownedBy(alice);
    world.settle();
    replica = alice.replicaOf(radio);
  }

  @AfterEach
  void bystanderCarriesOn() {
    Radio late = world.server().spawn(new Radio());
    world.run(Duration.ofSeconds(1));
    assertThat(bob.has(late)).isTrue();
    world.close();
  }

  private long count(NetCounter counter) {
    return world.server().stats().count(counter);
  }

  private void assertEnds(TestClient client, Disconnect.Cause cause, String words) {
    world.runUntil(() -> client.client().disconnectReason().isPresent());
    Disconnect why = client.client().disconnectReason().orElseThrow();
    assertThat(why.cause()).isEqualTo(cause);
    assertThat(why.message()).contains(words);
  }

  static Stream<Arguments> oversizeStates() {
    Consumer<Shelf> oneField = shelf -> shelf.left = new byte[20_000];
    Consumer<Shelf> twoFields = shelf -> shelf.left = shelf.right = new byte[6_000];
    Consumer<Shelf> many = shelf -> shelf.sizes = new int[10_001];
    Consumer<Shelf> deep = shelf -> shelf.chain = new Link(new Link(new Link(new Link(null))));
    return Stream.of(
        Arguments.of(DEFAULT.withMaxStateBytes(10_000), oneField, "Shelf.left", "maxStateBytes"),
        Arguments.of(DEFAULT.withMaxStateBytes(10_000), twoFields, "Shelf.", "maxStateBytes"),
        Arguments.of(DEFAULT.withMaxElements(10_000), many, "Shelf.sizes", "maxElements"),
        Arguments.of(DEFAULT.withMaxNesting(3), deep, "Shelf.chain", "maxNesting"));
  }

  @ParameterizedTest(name = "{2} {3}")
  @MethodSource("oversizeStates")
  void oversizeStateIsAnErrorThatNamesTheMemberUntilItShrinks(
      NetLimits limits, Consumer<Shelf> overfill, String member, String limit) {
    start(limits);
    Shelf shelf = world.server().spawn(new Shelf());
    world.settle();

    overfill.accept(shelf);
    radio.station = 7;
    world.run(Duration.ofSeconds(2));

    assertThat(errors).isNotEmpty();
    assertThat(errors.get(0)).hasMessageContainingAll(member, limit);
    assertThat(count(NetCounter.ERRORS_REPORTED)).isEqualTo(errors.size());
    assertThat(replica.station).isEqualTo(7);
    shelf.left = shelf.right = new byte[3];
    shelf.sizes = null;
    shelf.chain = null;
    world.settle();
    world.assertConverged();
  }

  @Test
  void oversizeCallThrowsAtTheCallAndLeavesNoGap() {
    start(DEFAULT);

    assertThatThrownBy(() -> replica.rpc(replica::upload, new byte[65_537]))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("Radio.upload", "maxClientRpcBytes");
    assertThatThrownBy(() -> radio.rpc(radio::download, new byte[(4 << 20) + 1]))
        .hasMessageContainingAll("Radio.download", "maxStateBytes");
    replica.rpc(replica::toServer, 1);
    radio.rpc(radio::toOwner, 2);
    world.settle();

    assertThat(radio.numbers).containsExactly(1);
    assertThat(replica.numbers).containsExactly(2);
  }

  @Test
  void refusedCallOnAComponentDoesNotSpoilTheNextCall() {
    start(DEFAULT);
    assertThatThrownBy(() -> radio.antenna.rpc("toOwner", "text")).hasMessageContaining("toOwner");

    radio.antenna.rpc(radio.antenna::toOwner, 1);
    world.settle();

    assertThat(replica.numbers).containsExactly(1);
  }

  @Test
  void oversizeLoginThrowsAtTheCall() {
    start(DEFAULT);

    assertThatThrownBy(() -> NetDriver.client(TYPES).token(new byte[8_193]))
        .hasMessageContaining("maxLoginBytes");
    assertThatThrownBy(() -> alice.client().addLocalPlayer(Map.of("a", "b"), new byte[8_191]))
        .hasMessageContaining("maxLoginBytes");
    assertThat(world.join(client -> client.token(new byte[8_192])).client().isConnected()).isTrue();
  }

  @Test
  void tooMuchUnacknowledgedDataEndsThatConnectionWithoutAGap() {
    start(DEFAULT.withMaxConnectionBytes(100_000));
    alice.link().setConditions(LinkConditions.PERFECT.withLoss(1), LinkConditions.PERFECT);

    for (int number = 0; number < 100_000 && !radio.isDestroyed(); number++) {
      radio.rpc(radio::toOwner, number);
      if (number % 500 == 0) {
        world.tick();
      }
    }

    assertEnds(alice, Disconnect.Cause.LIMIT_EXCEEDED, "100000 bytes");
    assertThat(replica.numbers)
        .isNotEmpty()
        .isEqualTo(IntStream.range(0, replica.numbers.size()).boxed().toList());
    assertThat(count(NetCounter.LIMIT_DISCONNECTS)).isOne();
    assertThat(doorman.steps).containsOnlyOnce("logout LIMIT_EXCEEDED");
  }

  @Test
  void clientThatQueuesTooMuchEndsItsOwnConnection() {
    start(DEFAULT.withMaxConnectionBytes(100_000));

    IntStream.range(0, 3).forEach(i -> replica.rpc(replica::upload, new byte[60_000]));

    assertEnds(alice, Disconnect.Cause.LIMIT_EXCEEDED, "100000 bytes");
    assertThat(alice.client().stats().count(NetCounter.LIMIT_DISCONNECTS)).isOne();
  }

  @Test
  void serverThatHoldsTooMuchEndsTheWorstConnection() {
    start(DEFAULT.withMaxServerBytes(300_000));
    Radio bobs = Radio.ownedBy(bob);

    radio.rpc(radio::download, new byte[280_000]);
    bobs.rpc(bobs::download, new byte[50_000]);

    assertEnds(alice, Disconnect.Cause.LIMIT_EXCEEDED, "maxServerBytes");
    world.settle();
    assertThat(bob.replicaOf(bobs).numbers).hasSize(1);
    assertThat(count(NetCounter.LIMIT_DISCONNECTS)).isOne();
  }

  @Test
  void unreliableCallsPastTheRateAreDroppedAndReliableOnesStillRun() {
    start(DEFAULT.withMaxClientRpcsPerSecond(10));

    IntStream.range(0, 500).forEach(number -> replica.rpc(replica::toServerUnreliably, number));
    world.tick();
    replica.rpc(replica::toServer, -1);
    world.settle();

    assertThat(radio.numbers).hasSizeBetween(150, 170).endsWith(-1);
    assertThat(count(NetCounter.RPCS_RATE_LIMITED)).isEqualTo(501 - radio.numbers.size());
  }

  @Test
  void reliableCallsPastTheRateEndTheConnection() {
    start(DEFAULT.withMaxClientRpcsPerSecond(10));

    IntStream.range(0, 500).forEach(number -> replica.rpc(replica::toServer, number));

    assertEnds(alice, Disconnect.Cause.LIMIT_EXCEEDED, "maxClientRpcsPerSecond");
    assertThat(radio.numbers).hasSizeBetween(150, 170).isSorted();
    assertThat(count(NetCounter.LIMIT_DISCONNECTS)).isOne();
  }

  @Test
  void callsAtTheFullRateSurviveAnOutageJustShortOfTheTimeout() {
    start(DEFAULT.withMaxClientRpcsPerSecond(30));

    for (int tick = 0; tick < 900; tick++) {
      boolean out = tick >= 100 && tick < 100 + 13 * 30;
      alice.link().setConditions(LinkConditions.PERFECT.withLoss(out ? 1 : 0));
      replica.rpc(replica::toServer, tick);
      world.tick();
    }
    world.settle();

    assertThat(radio.numbers).hasSize(900);
  }

  @Test
  void unreliableCallsBeyondAClientsBudgetAreEachCounted() {
    start(DEFAULT.withMaxClientRpcsPerSecond(1_000_000));

    IntStream.range(0, 20_000).forEach(number -> replica.rpc(replica::toServerUnreliably, number));
    world.settle();

    assertThat(alice.client().stats().count(NetCounter.UNRELIABLE_RPCS_DROPPED))
        .isPositive()
        .isEqualTo(20_000 - radio.numbers.size());
  }

  @Test
  void fullServerRefusesUntilSomeoneLeaves() {
    start(DEFAULT);
    IntStream.range(0, 3).forEach(i -> world.join());

    assertEnds(world.startJoining(client -> {}), Disconnect.Cause.SERVER_FULL, "full");
    assertThat(count(NetCounter.JOINS_REFUSED)).isOne();

    alice.client().close();
    assertThat(world.join().client().isConnected()).isTrue();
  }

  @Test
  void joinsInProgressAreLimited() {
    start(DEFAULT.withMaxJoins(2));
    doorman.onPreLogin = request -> new CompletableFuture<>();
    IntStream.range(0, 2).forEach(i -> world.startJoining(client -> {}));
    world.run(Duration.ofSeconds(1));

    assertEnds(world.startJoining(client -> {}), Disconnect.Cause.SERVER_FULL, "joining");
    assertThat(count(NetCounter.JOINS_REFUSED)).isOne();
  }

  @Test
  void localPlayersAreLimited() {
    start(DEFAULT.withMaxLocalPlayers(2));

    IntStream.range(0, 3).forEach(i -> alice.client().addLocalPlayer(Map.of(), new byte[0]));
    world.settle();

    assertThat(alice.client().controllers()).hasSize(2);
    assertThat(count(NetCounter.JOINS_REFUSED)).isEqualTo(2);
  }

  @Test
  void wholeWorldEndingAtOnceCostsAClientNothing() {
    start(DEFAULT.withMaxConnectionBytes(200_000));
    IntStream.range(0, 2_000).forEach(i -> world.server().spawn(new Shelf()));
    world.settle();

    world.server().actors(Shelf.class).forEach(Actor::destroy);
    world.settle();

    assertThat(alice.client().isConnected()).isTrue();
    assertThat(alice.client().actors(Shelf.class)).isEmpty();
  }

  @Test
  void endedActorsThatAConnectionKeepsAliveCountAsHeld() {
    start(DEFAULT.withMaxConnectionBytes(200_000));
    ModifiedClient deaf = ModifiedClient.join(world, TYPES);
    deaf.stopAcknowledging();

    // Each close is a few bytes on the wire, but its actor cannot be forgotten until it arrives.
    for (int tick = 0; tick < 200; tick++) {
      world.server().actors(Shelf.class).forEach(Actor::destroy);
      for (int i = 0; i < 10; i++) {
        world.server().spawn(new Shelf());
      }
      deaf.run(world, 1);
    }

    assertThat(deaf.ending())
        .isNotNull()
        .returns(Disconnect.Cause.LIMIT_EXCEEDED, Disconnect::cause);
  }
}
