package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Reliable calls run once and in order, whatever the link does. */
class RpcDeliveryTest {
  private static final Duration PATIENT = Duration.ofMinutes(2);

  static Stream<Named<LinkConditions>> terribleLinks() {
    return Stream.of(
        Named.of("90% loss", LinkConditions.PERFECT.withLoss(0.9)),
        Named.of(
            "1 s latency, 25% loss, 25% duplicates",
            LinkConditions.PERFECT
                .withLatency(Duration.ofSeconds(1))
                .withLoss(0.25)
                .withDuplication(0.25)));
  }

  private static TestWorld patientWorld(LinkConditions link) {
    return Worlds.builder(Radio.TYPES, link)
        .server(server -> server.timeout(PATIENT))
        .clients(client -> client.timeout(PATIENT))
        .build();
  }

  private static List<Integer> upTo(int count) {
    return IntStream.range(0, count).boxed().toList();
  }

  @ParameterizedTest
  @MethodSource("terribleLinks")
  void reliableCallsArriveOnceAndInOrderAcrossActors(LinkConditions link) {
    try (TestWorld world = patientWorld(link)) {
      TestClient alice = world.join();
      List<Radio> radios = List.of(Radio.ownedBy(alice), Radio.ownedBy(alice));
      world.runUntil(() -> radios.stream().allMatch(alice::has));
      List<Radio> replicas = radios.stream().map(alice::replicaOf).toList();
      List<Integer> atServer = new ArrayList<>();
      List<Integer> atClient = new ArrayList<>();
      radios.forEach(radio -> radio.numbers = atServer);
      replicas.forEach(replica -> replica.numbers = atClient);

      for (int number = 0; number < 900; number++) {
        radios.get(number % 2).station = number;
        radios.get(number % 2).rpc("toOwner", number);
        replicas.get(number % 2).rpc("toServer", number);
        if (number % 3 == 0) {
          world.tick();
        }
      }
      world.runUntil(() -> atServer.size() >= 900 && atClient.size() >= 900);
      world.run(Duration.ofSeconds(10));

      assertThat(atServer).isEqualTo(upTo(900));
      assertThat(atClient).isEqualTo(upTo(900));
    }
  }

  @Test
  void unreliableCallsRunAtMostOnceThoughDatagramsAreDoubled() {
    try (TestWorld world = Worlds.start(Radio.TYPES, Worlds.LOSSY.withDuplication(0.5))) {
      TestClient alice = world.join();
      Radio radio = Radio.ownedBy(alice);
      world.settle();
      Radio replica = alice.replicaOf(radio);

      for (int number = 0; number < 200; number++) {
        radio.rpc(radio::toOwnerUnreliably, number);
        replica.rpc(replica::toServerUnreliably, number);
        world.tick();
      }
      world.settle();

      assertThat(radio.numbers).doesNotHaveDuplicates().hasSizeBetween(100, 199);
      assertThat(replica.numbers).doesNotHaveDuplicates().hasSizeBetween(100, 199);
    }
  }

  @Test
  void reliableCallAfter33000PacketsWithoutAnyArrivesPromptlyAndOnce() {
    try (TestWorld world = Worlds.start(Radio.TYPES, LinkConditions.PERFECT)) {
      TestClient alice = world.join();
      Radio radio = Radio.ownedBy(alice);
      Radio busy = Radio.ownedBy(alice);
      radio.rpc(radio::toOwner, 1);
      world.settle();
      Radio replica = alice.replicaOf(radio);
      Radio busyReplica = alice.replicaOf(busy);
      replica.rpc(replica::toServer, 1);

      for (int packet = 0; packet < 33_000; packet++) {
        busy.setLocation(packet % 2, 0, 0);
        busyReplica.rpc(busyReplica::toServerUnreliably, packet);
        world.tick();
      }
      radio.station = 5;
      radio.rpc(radio::toOwner, 2);
      replica.rpc(replica::toServer, 2);
      world.tick();
      world.tick();

      assertThat(replica.numbers).containsExactly(1, 2);
      assertThat(replica.station).isEqualTo(5);
      world.settle();
      assertThat(radio.numbers).containsExactly(1, 2);
    }
  }

  @ParameterizedTest
  @MethodSource(Worlds.LINKS)
  void hugeCallAndTheSmallOneAfterItArriveInOrderInSmallDatagrams(LinkConditions link) {
    try (TestWorld world = Worlds.start(Radio.TYPES, link)) {
      TestClient alice = world.join();
      Radio radio = Radio.ownedBy(alice);
      world.settle();
      Radio replica = alice.replicaOf(radio);
      byte[] down = new byte[1_000_000];
      new Random(Worlds.SEED).nextBytes(down);
      byte[] up = Arrays.copyOf(down, 65_000);

      radio.rpc(radio::download, down);
      radio.rpc(radio::toOwner, 1);
      replica.rpc(replica::upload, up);
      replica.rpc(replica::toServer, 1);
      world.settle();

      assertThat(replica.numbers).containsExactly(Arrays.hashCode(down), 1);
      assertThat(radio.numbers).containsExactly(Arrays.hashCode(up), 1);
      assertThat(alice.link().largestDatagram()).isLessThanOrEqualTo(1_200);
    }
  }

  @Test
  void largeWorldLoadsWithoutADatagramThatANarrowPathWouldDrop() {
    try (TestWorld world = Worlds.start(Radio.TYPES, Worlds.LOSSY)) {
      Random random = new Random(Worlds.SEED);
      for (int i = 0; i < 400; i++) {
        Radio radio = world.server().spawn(new Radio());
        radio.tape = new byte[i % 2 == 0 ? 1_000 + i : i];
        random.nextBytes(radio.tape);
      }
      TestClient alice = world.join(client -> client.token(new byte[8_000]));
      world.settle();

      world.assertConverged();
      assertThat(alice.client().actors(Radio.class)).hasSize(400);
      assertThat(alice.link().largestDatagram()).isLessThanOrEqualTo(1_200);
    }
  }

  @Test
  void thousandsOfCallsMadeWhileAcknowledgementsStallAllArrive() {
    try (TestWorld world = Worlds.start(Radio.TYPES, LinkConditions.PERFECT)) {
      TestClient alice = world.join();
      Radio radio = Radio.ownedBy(alice);
      world.settle();
      Radio replica = alice.replicaOf(radio);

      alice.link().setConditions(LinkConditions.PERFECT.withLoss(1), LinkConditions.PERFECT);
      for (int number = 0; number < 12_000; number++) {
        radio.rpc(radio::toOwner, number);
        replica.rpc(replica::toServer, number);
        if (number % 30 == 0) {
          world.tick();
        }
      }
      alice.link().setConditions(LinkConditions.PERFECT);
      world.settle();

      assertThat(replica.numbers).isEqualTo(upTo(12_000));
      assertThat(radio.numbers).isEqualTo(upTo(12_000));
    }
  }

  @ParameterizedTest
  @MethodSource(Worlds.LINKS)
  void addressChangesInMidGameLoseAndRepeatNoCall(LinkConditions link) {
    try (TestWorld world = Worlds.start(Radio.TYPES, link)) {
      TestClient alice = world.join();
      Radio radio = Radio.ownedBy(alice);
      world.settle();
      Radio replica = alice.replicaOf(radio);
      SocketAddress before = alice.connection().address();

      for (int number = 0; number < 300; number++) {
        radio.rpc(radio::toOwner, number);
        replica.rpc(replica::toServer, number);
        if (number == 50 || number == 51 || number == 200) {
          alice.link().changeAddress();
        }
        world.tick();
      }
      world.settle();

      assertThat(replica.numbers).isEqualTo(upTo(300));
      assertThat(radio.numbers).isEqualTo(upTo(300));
      assertThat(alice.connection().address()).isNotEqualTo(before);
      assertThat(world.server().stats().count(NetCounter.ADDRESS_CHANGES)).isBetween(2L, 3L);
    }
  }
}
