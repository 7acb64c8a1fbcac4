package dev.replication.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Transport;
import dev.replication.internal.session.SeededTransport;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class LocalHubTest {
  private final LocalHub hub = new LocalHub(() -> 0, null);
  private final Transport server = hub.serverSide();
  private final Transport client = hub.newClientSide();

  @Test
  void replyReachesOnlyTheClientThatAsked() {
    Transport other = hub.newClientSide();
    sendMany(1);
    server.receive((from, data, offset, length, nanos) -> server.send(from, data, offset, length));
    assertThat(receive(client)).containsExactly(0);
    assertThat(receive(other)).isEmpty();
  }

  @Test
  void serverIsAtALoopbackAddress() {
    InetSocketAddress address = (InetSocketAddress) client.serverAddress().orElseThrow();
    assertThat(address.getAddress().isLoopbackAddress()).isTrue();
    assertThat(server.serverAddress()).isEmpty();
  }

  @Test
  void endThatStopsTickingLosesTheOldest() {
    sendMany(LocalMailbox.CAPACITY + 10);
    assertThat(receive(server)).hasSize(LocalMailbox.CAPACITY).startsWith(10);
  }

  @Test
  void goodbyeOutlivesTheClientThatSentIt() {
    sendMany(1);
    client.close();
    sendMany(5);
    assertThat(receive(server)).containsExactly(0);
  }

  @Test
  void clientOnAnotherThreadLosesNothing() {
    CompletableFuture<Void> sending = CompletableFuture.runAsync(() -> sendMany(5_000));
    List<Integer> received = new ArrayList<>();
    while (!sending.isDone()) {
      received.addAll(receive(server));
    }
    received.addAll(receive(server));
    assertThat(received).hasSize(5_000).isSorted().doesNotHaveDuplicates();
  }

  @Test
  void endsAreSeededOnlyOnASimulatedNetwork() {
    LocalHub seeded = new LocalHub(() -> 0, () -> new SplittableRandom(1));
    assertThat(seeded.serverSide()).isInstanceOf(SeededTransport.class);
    assertThat(seeded.newClientSide()).isInstanceOf(SeededTransport.class);
    assertThat(List.of(server, client)).noneMatch(SeededTransport.class::isInstance);
  }

  private void sendMany(int count) {
    for (int number = 0; number < count; number++) {
      byte[] data = ByteBuffer.allocate(4).putInt(number).array();
      client.send(client.serverAddress().orElseThrow(), data, 0, data.length);
    }
  }

  private static List<Integer> receive(Transport transport) {
    List<Integer> numbers = new ArrayList<>();
    transport.receive(
        (from, data, offset, length, nanos) ->
            numbers.add(ByteBuffer.wrap(data, offset, length).getInt()));
    return numbers;
  }
}
