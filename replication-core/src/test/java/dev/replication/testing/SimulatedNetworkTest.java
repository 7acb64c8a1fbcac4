package dev.replication.testing;

import static dev.replication.testing.LinkConditions.PERFECT;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.Transport;
import dev.replication.internal.session.Randomness;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class SimulatedNetworkTest {
  private static final long SEED = 42;
  private static final int DATAGRAM_BYTES = 100;

  private final SimulatedNetwork network = new SimulatedNetwork(SEED);
  private final Transport server = network.serverTransport();
  private final SimulatedLink link = network.newLink();

  private record Arrival(SocketAddress from, int number, long nanos) {}

  @BeforeAll
  static void printSeed() {
    System.out.println("SimulatedNetworkTest seed: " + SEED);
  }

  @Test
  void perfectLinkDeliversInOrderWithoutTimePassing() {
    sendMany(link, 50);
    assertThat(receive(server)).map(Arrival::number).hasSize(50).isSorted();
  }

  @Test
  void linksHaveDistinctLoopbackAddresses() {
    InetSocketAddress first = addressOf(link);
    assertThat(first.getAddress().isLoopbackAddress()).isTrue();
    assertThat(addressOf(network.newLink())).isNotEqualTo(first);
  }

  @Test
  void latencyHoldsADatagramAndStampsItsArrival() {
    link.setConditions(PERFECT.withLatency(ofMillis(50)));
    sendMany(link, 1);
    network.advance(ofMillis(49));
    assertThat(receive(server)).isEmpty();
    network.advance(ofMillis(30));
    assertThat(receive(server)).map(Arrival::nanos).containsExactly(50_000_000L);
  }

  @Test
  void jitterReordersAndLosesNothing() {
    link.setConditions(PERFECT.withJitter(ofMillis(20)));
    sendMany(link, 50);
    network.advance(ofMillis(20));
    List<Arrival> arrivals = receive(server);
    List<Integer> numbers = arrivals.stream().map(Arrival::number).toList();
    assertThat(arrivals).map(Arrival::nanos).hasSize(50).isSorted();
    assertThat(numbers).isNotEqualTo(numbers.stream().sorted().toList());
  }

  @Test
  void lossAndDuplicationHitTheirShare() {
    link.setConditions(PERFECT.withLoss(0.3));
    sendMany(link, 10_000);
    assertThat(receive(server)).hasSizeBetween(6_800, 7_200);
    link.setConditions(PERFECT.withDuplication(0.3));
    sendMany(link, 10_000);
    assertThat(receive(server)).hasSizeBetween(12_800, 13_200);
  }

  @Test
  void narrowLinkQueuesASecondsWorthAndDropsTheRest() {
    link.setConditions(PERFECT.withBandwidth(10 * DATAGRAM_BYTES));
    sendMany(link, 100);
    network.advance(ofMillis(500));
    assertThat(receive(server)).hasSize(5);
    network.advance(ofMillis(9_500));
    assertThat(receive(server)).hasSize(6);
  }

  @Test
  void policerPassesItsBurstAndThenItsRateWithNoDelay() {
    link.setConditions(PERFECT.withPolicer(10 * DATAGRAM_BYTES, 20 * DATAGRAM_BYTES));
    sendMany(link, 100);
    assertThat(receive(server)).hasSize(20);
    network.advance(ofMillis(500));
    sendMany(link, 100);
    assertThat(receive(server)).hasSize(5);
    network.advance(Duration.ofMinutes(1));
    sendMany(link, 100);
    assertThat(receive(server)).hasSize(20);
  }

  @Test
  void directionsAreSeparateAndLostBytesStillCount() {
    link.setConditions(PERFECT, PERFECT.withLoss(1));
    server.send(addressOf(link), new byte[700], 0, 700);
    assertThat(receive(link)).isEmpty();
    assertThat(link.bytesToServer()).isEqualTo(DATAGRAM_BYTES);
    assertThat(link.bytesToClient()).isEqualTo(700);
    assertThat(link.largestDatagram()).isEqualTo(700);
  }

  @Test
  void oldAddressIsDeadAfterAChange() {
    SocketAddress old = addressOf(link);
    link.changeAddress();
    send(server, old, 1);
    send(server, addressOf(link), 2);
    assertThat(receive(link)).map(Arrival::number).containsExactly(2);
  }

  @Test
  void closedLinkServesANewClientFromTheSameAddress() {
    SocketAddress address = addressOf(link);
    link.close();
    send(server, address, 1);
    assertThat(addressOf(link)).isEqualTo(address);
    send(server, address, 2);
    assertThat(receive(link)).map(Arrival::number).containsExactly(2);
  }

  @Test
  void restartedServerMissesWhatArrivedWhileItWasDown() {
    server.close();
    sendMany(link, 3);
    Transport restarted = network.serverTransport();
    sendMany(link, 1);
    assertThat(receive(restarted)).hasSize(1);
  }

  @Test
  void seedDecidesFaultsAndKeys() {
    assertThat(history(SEED)).isEqualTo(history(SEED)).isNotEqualTo(history(SEED + 1));
    assertThat(Randomness.of(new SimulatedNetwork(SEED).newLink()).nextLong())
        .isEqualTo(Randomness.of(link).nextLong())
        .isNotEqualTo(Randomness.of(link).nextLong());
  }

  @Test
  void wrappedTransportSuffersBothWaysAndIsNotSeeded() {
    Transport wrapped = PERFECT.withLatency(ofMillis(50)).applyTo(link);
    sendMany(wrapped, 1);
    assertThat(receive(server)).isEmpty();
    network.advance(ofMillis(50));
    wrapped.flush();
    send(server, receive(server).get(0).from(), 7);
    assertThat(receive(wrapped)).isEmpty();
    network.advance(ofMillis(50));
    assertThat(receive(wrapped)).map(Arrival::nanos).containsExactly(100_000_000L);
    assertThat(Randomness.of(wrapped)).isInstanceOf(SecureRandom.class);
  }

  @Test
  void badFiguresAreNamed() {
    assertThatThrownBy(() -> PERFECT.withLoss(5)).hasMessageContainingAll("loss", "0.05");
    assertThatThrownBy(() -> PERFECT.withDuplication(Double.NaN)).hasMessageContaining("duplic");
    assertThatThrownBy(() -> PERFECT.withLatency(ofMillis(-1))).hasMessageContaining("latency");
    assertThatThrownBy(() -> PERFECT.withJitter(ofMillis(-1))).hasMessageContaining("jitter");
    assertThatThrownBy(() -> PERFECT.withBandwidth(0)).hasMessageContaining("bandwidth");
    assertThatThrownBy(() -> PERFECT.withPolicer(0, 5_000)).hasMessageContaining("rate");
    assertThatThrownBy(() -> PERFECT.withPolicer(1, 1_199)).hasMessageContaining("burst");
    assertThatThrownBy(() -> network.advance(ofMillis(-1))).hasMessageContaining("advance");
  }

  private static List<Arrival> history(long seed) {
    SimulatedNetwork network = new SimulatedNetwork(seed);
    SimulatedLink link = network.newLink();
    link.setConditions(PERFECT.withLoss(0.2).withDuplication(0.2).withJitter(ofMillis(30)));
    sendMany(link, 100);
    network.advance(ofMillis(30));
    return receive(network.serverTransport());
  }

  private InetSocketAddress addressOf(Transport client) {
    sendMany(client, 1);
    return (InetSocketAddress) receive(server).get(0).from();
  }

  private static void sendMany(Transport client, int count) {
    for (int number = 0; number < count; number++) {
      send(client, client.serverAddress().orElseThrow(), number);
    }
  }

  private static void send(Transport from, SocketAddress to, int number) {
    from.send(to, ByteBuffer.allocate(DATAGRAM_BYTES).putInt(number).array(), 0, DATAGRAM_BYTES);
    from.flush();
  }

  private static List<Arrival> receive(Transport transport) {
    List<Arrival> arrivals = new ArrayList<>();
    transport.receive(
        (from, data, offset, length, nanos) ->
            arrivals.add(new Arrival(from, ByteBuffer.wrap(data, offset, length).getInt(), nanos)));
    return arrivals;
  }
}
