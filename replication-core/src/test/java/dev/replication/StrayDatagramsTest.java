package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.SimulatedLink;
import dev.replication.testing.TestWorld;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random, cut, altered and repeated datagrams, and those of an earlier client on the same port. */
class StrayDatagramsTest {
  /** Leaves its link open at the close, and may spoil copies of what passes in both directions. */
  private static final class Port implements Transport {
    private final SimulatedLink link;
    private final Random random = new Random(Worlds.SEED);
    private final boolean noisy;

    Port(SimulatedLink link, boolean noisy) {
      this.link = link;
      this.noisy = noisy;
    }

    private List<byte[]> withNoise(byte[] data, int offset, int length) {
      byte[] whole = Arrays.copyOfRange(data, offset, offset + length);
      byte[] garbage = new byte[random.nextInt(1_500)];
      random.nextBytes(garbage);
      byte[] altered = whole.clone();
      altered[random.nextInt(length)] ^= (byte) (1 << random.nextInt(8));
      byte[] cut = Arrays.copyOf(whole, random.nextInt(length));
      return noisy ? List.of(garbage, cut, altered, whole, whole) : List.of(whole);
    }

    @Override
    public long nowNanos() {
      return link.nowNanos();
    }

    @Override
    public Optional<SocketAddress> serverAddress() {
      return link.serverAddress();
    }

    @Override
    public void receive(Receiver receiver) {
      link.receive(
          (from, data, offset, length, arrived) ->
              withNoise(data, offset, length)
                  .forEach(copy -> receiver.datagram(from, copy, 0, copy.length, arrived)));
    }

    @Override
    public void send(SocketAddress to, byte[] data, int offset, int length) {
      withNoise(data, offset, length).forEach(copy -> link.send(to, copy, 0, copy.length));
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }

  private final TestWorld world = Worlds.start(Radio.TYPES, LinkConditions.PERFECT);
  private final SimulatedLink link = world.network().newLink();

  @AfterEach
  void close() {
    world.close();
  }

  private void runUntil(NetClient client, BooleanSupplier condition) {
    world.runUntil(
        () -> {
          client.tickFlush();
          assertThat(client.disconnectReason()).isEmpty();
          return condition.getAsBoolean();
        });
  }

  private NetClient join(boolean noisy) {
    NetClient client = NetDriver.client(Radio.TYPES).connect(new Port(link, noisy));
    runUntil(client, client::isConnected);
    return client;
  }

  @Test
  void spoiledCopiesOfEveryDatagramAreCountedAndChangeNothing() {
    try (NetClient client = join(true)) {
      Radio radio = world.server().spawn(new Radio());
      radio.setOwner(world.server().connections().get(0).controller());
      runUntil(client, () -> client.find(radio.netGuid()).isPresent());
      Radio replica = client.actors(Radio.class).get(0);

      for (int number = 0; number < 300; number++) {
        int count = number + 1;
        radio.rpc(radio::toOwnerUnreliably, number);
        replica.rpc(replica::toServer, number);
        runUntil(client, () -> radio.numbers.size() >= count && replica.numbers.size() >= count);
      }

      assertThat(radio.numbers).hasSize(300).isSorted().isEqualTo(replica.numbers);
      for (NetDriver end : List.of(world.server(), client)) {
        assertThat(end.stats().count(NetCounter.MALFORMED_DATAGRAMS)).isGreaterThan(100);
        assertThat(end.stats().count(NetCounter.FORGED_PACKETS)).isGreaterThan(100);
        assertThat(end.stats().count(NetCounter.REPLAYED_PACKETS)).isGreaterThan(100);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void clientReconnectsAtOnceFromTheSamePort(boolean goodbyeIsLost) {
    NetClient first = join(false);
    link.setConditions(LinkConditions.PERFECT.withLoss(goodbyeIsLost ? 1 : 0));
    first.close();
    link.setConditions(LinkConditions.PERFECT);
    Duration closedAt = world.server().serverTime();

    try (NetClient second = join(false)) {
      assertThat(world.server().serverTime().minus(closedAt)).isLessThan(Duration.ofSeconds(1));
      // The first connection's timeout and goodbye must not touch the second.
      runUntil(second, () -> world.server().serverTime().minus(closedAt).toSeconds() > 20);

      assertThat(world.server().connections())
          .extracting(connection -> connection.controller().netGuid())
          .containsExactly(second.controller().netGuid());
    }
  }
}
