package dev.replication.internal.session;

import static dev.replication.NetCounter.ADDRESS_CHANGES;
import static dev.replication.NetCounter.REPLAYED_PACKETS;
import static dev.replication.NetCounter.UNVALIDATED_ADDRESS_DROPS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.Disconnect;
import dev.replication.Disconnect.Cause;
import dev.replication.internal.support.LoopbackAddresses;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SessionTest {
  private static final Disconnect KICK = new Disconnect(Cause.KICKED, "Tschüss");

  private final Bench bench = new Bench(3);
  private final Bench.Client client = bench.connect();
  private final Bench.End server = client.onServer;

  @Test
  void packetCostsEighteenBytesToTheClientAndTwentyTwoToTheServer() {
    assertThat(server.send(new byte[0])).isEqualTo(18);
    assertThat(client.send(new byte[0])).isEqualTo(22);
  }

  @Test
  void largestPacketFitsEvenWithTheLongHeader() {
    client.session.sealer.skipTo(100_000);
    String text = "x".repeat(Session.MAX_PLAINTEXT_BYTES);

    assertThat(client.send(text)).isEqualTo(1_197);
    bench.run(1);
    assertThat(server.texts).endsWith(text);
    assertThatThrownBy(() -> client.send(text + "x")).isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void numbersSurviveWrapsOutagesAndRekeys() {
    List<Long> expected = new ArrayList<>();
    for (long gap = 1; gap <= PacketSealer.PACKETS_PER_KEY; gap *= 2) {
      for (int offBy = -2; offBy <= 0; offBy++) {
        server.session.sealer.skipTo(server.session.nextPacketNumber() + gap - 1 + offBy);
        long number = server.session.nextPacketNumber();
        server.send("");
        expected.add(number);
        server.session.peerHasSeen(number);
        bench.run(1);
      }
    }
    assertThat(client.numbers).isEqualTo(expected);
    assertThat(server.send("")).isEqualTo(18);
  }

  @Test
  void shuffledAndDoubledPacketsArriveOnceEachAcrossARekey() {
    server.session.sealer.skipTo(PacketSealer.PACKETS_PER_KEY - 512);
    List<Bench.Datagram> packets = new ArrayList<>();
    for (int i = 0; i < 1_024; i++) {
      packets.addAll(bench.intercept(() -> server.send("")));
    }
    packets.addAll(List.copyOf(packets));
    Collections.shuffle(packets, bench.random);
    packets.forEach(bench::deliver);
    bench.run(1);

    assertThat(client.numbers).hasSize(1_024).doesNotHaveDuplicates();
    assertThat(client.port.count(REPLAYED_PACKETS)).isEqualTo(1_024);
  }

  @Test
  void heldPacketsKeepTheirNumbersAndSizesAndGoAheadOfTheGoodbye() {
    Bench.Client other = bench.connect();
    server.session.sealer.skipTo(PacketSealer.PACKETS_PER_KEY - 100);
    server.send("so far");
    bench.run(1);
    // The key changes and the header grows while packets wait.
    server.session.peerHasSeen(PacketSealer.PACKETS_PER_KEY - 16_384);
    long sentBefore = bench.bytesTo(client.port.address);
    List<Long> numbers = new ArrayList<>();
    long bytes = 0;

    bench.server.holdSends();
    for (int i = 0; i < 150; i++) {
      numbers.add(server.session.nextPacketNumber());
      bytes += server.send("to the first");
      other.onServer.send("number " + i);
    }
    other.onServer.session.close(KICK);
    bench.server.releaseSends();
    bench.run(1);

    assertThat(client.numbers.subList(1, 151)).isEqualTo(numbers);
    assertThat(bench.bytesTo(client.port.address) - sentBefore).isEqualTo(bytes);
    assertThat(other.texts).hasSize(150).endsWith("number 149");
    assertThat(other.endings).containsExactly(KICK);
  }

  @Test
  void packetsThatArriveTogetherWithAGoodbyeAreAllPassedOnFirst() {
    for (int i = 0; i < 150; i++) {
      client.send("number " + i);
    }
    client.session.close(KICK);
    bench.run(1);

    assertThat(server.texts).hasSize(151).endsWith("number 148", "number 149");
    assertThat(server.numbers).isSorted();
    assertThat(server.endings).containsExactly(KICK);
  }

  @Test
  void packetOlderThanTheWindowIsDropped() {
    Bench.Datagram late = bench.intercept(() -> server.send("late")).get(0);
    server.session.sealer.skipTo(ReplayWindow.SIZE + 1);
    server.send("new");
    bench.deliver(late);
    bench.run(1);

    assertThat(client.texts).containsExactly("new");
    assertThat(client.port.count(REPLAYED_PACKETS)).isEqualTo(1);
  }

  @ParameterizedTest
  @EnumSource(Cause.class)
  void goodbyeCarriesItsReasonOnceAndEndsSending(Cause cause) {
    client.session.close(new Disconnect(cause, "Tschüss"));
    client.session.close(KICK);
    assertThat(client.send("too late")).isZero();
    bench.run(1);

    assertThat(server.endings).containsExactly(new Disconnect(cause, "Tschüss"));
    assertThat(bench.server.sessionCount()).isZero();
  }

  @Test
  void goodbyeWaitsForAPacketThatItOvertook() {
    Bench.Datagram last = bench.intercept(() -> server.send("last words")).get(0);
    server.session.close(KICK);
    bench.run(3);
    assertThat(client.endings).isEmpty();

    bench.deliver(last);
    bench.run(1);

    assertThat(client.texts).containsExactly("last words");
    assertThat(client.endings).containsExactly(KICK);
  }

  @Test
  void lostGoodbyeIsRepeatedToAClientThatStillSends() {
    bench.intercept(() -> server.session.close(KICK));
    client.send("anyone there?");
    bench.run(2);
    bench.runPastReordering();

    assertThat(client.endings).containsExactly(KICK);
    assertThat(server.texts).containsExactly("");

    bench.now += SessionTable.LINGER_NANOS;
    bench.run(1);
    assertThat(bench.server.sessionCount()).isZero();
  }

  @Test
  void sessionFollowsAClientToItsNewAddress() {
    client.port.address = LoopbackAddresses.numbered(50, 1);
    client.send("moved");
    bench.run(2);
    server.send("found you");
    bench.run(1);

    assertThat(server.texts).endsWith("moved");
    assertThat(client.texts).containsExactly("found you");
    assertThat(server.session.address()).isEqualTo(client.port.address);
    assertThat(bench.serverPort.count(ADDRESS_CHANGES)).isEqualTo(1);
  }

  @Test
  void falseSenderGetsAtMostThreeTimesItsBytesAndDivertsNothing() {
    SocketAddress victim = LoopbackAddresses.numbered(66, 1);
    byte[] copied = bench.intercept(() -> client.send("")).get(0).bytes();
    bench.deliver(new Bench.Datagram(victim, Bench.SERVER, copied));
    for (int i = 0; i < 50; i++) {
      bench.run(1);
      server.send(new byte[1_000]);
    }
    server.session.close(new Disconnect(Cause.KICKED, "x".repeat(500)));
    bench.run(1);

    assertThat(bench.bytesTo(victim)).isBetween(1L, 3L * copied.length);
    assertThat(bench.serverPort.count(UNVALIDATED_ADDRESS_DROPS)).isPositive();
    assertThat(client.numbers).hasSize(50);
  }

  @Test
  void olderPacketFromAnotherAddressStartsNoChallenge() {
    SocketAddress other = LoopbackAddresses.numbered(66, 1);
    byte[] older = bench.intercept(() -> client.send("older")).get(0).bytes();
    client.send("newer");
    bench.deliver(new Bench.Datagram(other, Bench.SERVER, older));
    bench.run(2);

    assertThat(server.texts).endsWith("newer", "older");
    assertThat(bench.bytesTo(other)).isZero();
  }
}
