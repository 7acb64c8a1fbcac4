package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where a call runs, by who calls, who owns the actor, and the kind of method. */
class RpcRoutingTest {
  private TestWorld world = Worlds.start(Radio.TYPES, LinkConditions.PERFECT);
  private final TestClient alice = world.join();
  private TestClient bob = world.join();

  @AfterEach
  void close() {
    world.close();
  }

  @ParameterizedTest(name = "{0} calls {2} on an actor of {1}: runs on [{3}]")
  @CsvSource({
    "server, alice,  toServer, server",
    "server, alice,  toOwner,  alice",
    "server, alice,  toAll,    server alice bob",
    "server, nobody, toServer, server",
    "server, nobody, toOwner,  server",
    "server, nobody, toAll,    server alice bob",
    "alice,  alice,  toServer, server",
    "alice,  alice,  toOwner,  alice",
    "alice,  alice,  toAll,    alice",
    "bob,    alice,  toServer, ''",
    "bob,    alice,  toOwner,  bob",
    "bob,    alice,  toAll,    bob",
    "bob,    nobody, toServer, ''",
    "bob,    nobody, toOwner,  bob",
    "bob,    nobody, toAll,    bob",
  })
  void callRunsWhereTheTableSays(String caller, String owner, String method, String runsOn) {
    Radio radio = owner.equals("alice") ? Radio.ownedBy(alice) : world.server().spawn(new Radio());
    world.settle();
    Map<String, Radio> copies =
        Map.of("server", radio, "alice", alice.replicaOf(radio), "bob", bob.replicaOf(radio));
    Radio called = copies.get(caller);

    List<Boolean> results =
        List.of(
            called.rpc(method, 1),
            called.rpc(method + "Unreliably", 2),
            called.antenna.rpc(method, 3));

    assertThat(called.numbers).as("run at once").hasSize(runsOn.contains(caller) ? 3 : 0);
    world.settle();
    copies.forEach(
        (end, copy) ->
            assertThat(copy.numbers)
                .as(end)
                .containsExactlyInAnyOrderElementsOf(
                    runsOn.contains(end) ? List.of(1, 2, 3) : List.of()));
    assertThat(results).containsOnly(!runsOn.isEmpty());
    assertThat(called.netDriver().stats().count(NetCounter.RPCS_DROPPED))
        .isEqualTo(runsOn.isEmpty() ? 3 : 0);
  }

  @Test
  void argumentsAreCapturedAtTheCall() {
    Radio radio = Radio.ownedBy(alice);
    world.settle();
    Radio replica = alice.replicaOf(radio);
    byte[] data = {1, 2, 3};
    int original = Arrays.hashCode(data);

    radio.rpc(radio::download, data);
    replica.rpc(replica::upload, data);
    data[0] = 9;
    world.settle();

    assertThat(radio.numbers).containsExactly(original);
    assertThat(replica.numbers).containsExactly(original);
  }

  @Test
  void clientCallForAKeptPlayerWhoIsAwayIsDropped() {
    Radio radio = Radio.ownedBy(alice);
    alice.controllerOnServer().setKeptOnLogout(true);
    alice.client().close();
    world.settle();

    assertThat(radio.rpc(radio::toOwner, 1)).isFalse();
    assertThat(radio.numbers).isEmpty();
    assertThat(world.server().stats().count(NetCounter.RPCS_DROPPED)).isOne();
  }

  @Test
  void clientCallGoesToWhoeverOwnsTheActorAtTheFlush() {
    Radio radio = Radio.ownedBy(alice);
    world.settle();

    radio.rpc(radio::toOwner, 1);
    radio.setOwner(bob.controllerOnServer());
    world.settle();

    assertThat(alice.replicaOf(radio).numbers).isEmpty();
    assertThat(bob.replicaOf(radio).numbers).containsExactly(1);
  }

  @Test
  void failedValidationDisconnectsTheCallerAndStopsItsLaterCalls() {
    Radio radio = Radio.ownedBy(alice);
    world.settle();
    Radio replica = alice.replicaOf(radio);

    List.of(5, -1, 6).forEach(volume -> replica.rpc(replica::setVolume, volume));
    world.settle();

    assertThat(radio.numbers).containsExactly(5);
    assertThat(alice.client().disconnectReason().orElseThrow())
        .returns(Disconnect.Cause.RPC_REJECTED, Disconnect::cause)
        .matches(why -> why.message().contains("Radio.setVolume"));
    assertThat(bob.client().isConnected()).isTrue();
  }

  @Test
  void everyUnreliableMulticastOfAnUpdateIsSentOnAnIdleLink() {
    Radio radio = world.server().spawn(new Radio());
    world.settle();

    IntStream.range(0, 200).forEach(number -> radio.rpc(radio::toAllUnreliably, number));
    world.settle();

    assertThat(bob.replicaOf(radio).numbers).hasSize(200).doesNotHaveDuplicates();
  }

  @Test
  void unreliableMulticastsPastTheBudgetAreCountedAndNotSent() {
    Radio radio = world.server().spawn(new Radio());
    world.settle();
    bob.connection().setMaxBytesPerSecond(3_000);
    world.run(Duration.ofSeconds(1));

    IntStream.range(0, 1_000).forEach(number -> radio.rpc(radio::toAllUnreliably, number));
    world.settle();

    int arrived = bob.replicaOf(radio).numbers.size();
    assertThat(arrived).isBetween(1, 200);
    assertThat(world.server().stats().count(NetCounter.UNRELIABLE_RPCS_DROPPED))
        .isEqualTo(1_000 - arrived);
  }

  @Test
  void unreliableMulticastPastAChosenCapIsCountedAndNotSent() {
    world.close();
    world =
        Worlds.builder(Radio.TYPES, LinkConditions.PERFECT)
            .server(end -> end.limits(NetLimits.DEFAULT.withMaxMulticastsPerUpdate(2)))
            .build();
    bob = world.join();
    Radio radio = world.server().spawn(new Radio());
    Radio other = world.server().spawn(new Radio());
    world.settle();

    IntStream.range(0, 5).forEach(number -> radio.rpc(radio::toAllUnreliably, number));
    other.rpc(other::toAllUnreliably, 7);
    world.tick();
    radio.rpc(radio::toAllUnreliably, 5);
    world.settle();

    assertThat(bob.replicaOf(radio).numbers).containsExactly(0, 1, 5);
    assertThat(bob.replicaOf(other).numbers).containsExactly(7);
    assertThat(world.server().stats().count(NetCounter.MULTICASTS_THROTTLED)).isEqualTo(3);
  }

  @Test
  void onlyAMulticastThatIgnoresDistanceReachesAFarClientAndNoneAHiddenActor() {
    List<Radio> seen = new ArrayList<>();
    TestClient carol = world.join(client -> client.listener(Radio.collectInto(seen)));
    Radio far = world.server().spawn(new Radio());
    far.setLocation(100_000, 0, 0);
    Radio hidden = world.server().spawn(new Radio());
    hidden.setNetHidden(true);
    world.settle();

    far.rpc(far::toAll, 1);
    world.tick();
    far.rpc(far::toAllHoweverFar, 2);
    hidden.rpc(hidden::toAllHoweverFar, 3);
    world.run(Duration.ofSeconds(3));

    assertThat(seen).singleElement().matches(radio -> radio.numbers.equals(List.of(2)));
    assertThat(carol.has(far)).isFalse();
  }

  @Test
  void componentOfAGroupMulticastsToThatGroupAlone() {
    Radio radio = world.server().spawn(new Radio());
    radio.antenna.setNetGroup("red");
    world.settle();

    alice.connection().joinGroup("red");
    radio.antenna.rpc(radio.antenna::toAll, 1);
    world.settle();

    assertThat(alice.replicaOf(radio).numbers).containsExactly(1);
    assertThat(bob.replicaOf(radio).numbers).isEmpty();
  }
}
