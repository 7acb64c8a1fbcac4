package dev.replication.netty;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.replication.Transport;
import dev.replication.testing.LinkConditions;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.local.LocalIoHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDatagramChannel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@SuppressWarnings("AddressSelection") // Every address here is a literal.
class UdpTransportTest {
  private static final InetSocketAddress ANY_LOOPBACK_PORT = new InetSocketAddress("127.0.0.1", 0);

  private final Deque<Runnable> cleanUps = new ArrayDeque<>();

  private record Received(SocketAddress from, String text) {}

  @AfterEach
  void closeEverything() {
    cleanUps.forEach(Runnable::run);
  }

  @Test
  void clientOfLocalhostAndIpv4OnlyServerTalkBothWays() {
    UdpTransport server = server();
    assertTalk(server, closing(UdpTransport.connect("localhost", portOf(server))));
    assertThat(server.serverAddress()).isEmpty();
  }

  @Test
  void serverBoundToAPortAloneServesBothFamilies() {
    UdpTransport server = closing(UdpTransport.bind(0));
    assertTalk(server, clientOf(server));
    assumeTrue(hasIpv6(), "this machine has no IPv6");
    assertTalk(server, closing(UdpTransport.connect("::1", portOf(server))));
  }

  @Test
  void clientOfALoopbackServerIsOutOfOtherMachinesReach() {
    assertThat(clientOf(server()).localAddress().getAddress().isLoopbackAddress()).isTrue();
  }

  @Test
  void ipv4IsChosenUnlessItHasNoRoute() throws IOException {
    InetAddress v6 = InetAddress.getByName("::1");
    InetAddress v4 = InetAddress.getByName("127.0.0.1");
    assertThat(Hosts.choose(List.of(v6, v4), address -> true)).isEqualTo(v4);
    assertThat(Hosts.choose(List.of(v4, v6), v6::equals)).isEqualTo(v6);
  }

  @Test
  void batchArrivesWholeAndInOrder() {
    UdpTransport server = server();
    List<String> batch = IntStream.range(0, 60).mapToObj(i -> "x".repeat(i * 20) + i).toList();
    send(clientOf(server), batch.toArray(String[]::new));
    assertThat(receive(server, 60)).map(Received::text).isEqualTo(batch);
  }

  @Test
  void gameThatFallsBehindLosesTheOldestDatagrams() {
    UdpTransport server =
        closing(UdpTransport.builder().maxQueuedDatagrams(2).bind(ANY_LOOPBACK_PORT));
    send(clientOf(server), "1", "2", "3", "4", "5");
    await(() -> server.droppedDatagrams() == 3);
    assertThat(receive(server, 2)).map(Received::text).containsExactly("4", "5");
  }

  @Test
  void datagramThatCannotBeSentIsCountedAndTheRestOfTheBatchGoes() {
    UdpTransport server = server();
    UdpTransport client = clientOf(server);
    send(client, "x".repeat(70_000), "after");
    assertThat(receive(server, 1)).map(Received::text).containsExactly("after");
    assertThat(client.droppedDatagrams()).isEqualTo(1);
  }

  @Test
  void goodbyeFlushedJustBeforeCloseArrives() {
    UdpTransport server = server();
    for (int i = 0; i < 20; i++) {
      try (UdpTransport client = clientOf(server)) {
        send(client, "goodbye");
      }
    }
    assertThat(receive(server, 20)).hasSize(20);
  }

  @Test
  void closeFreesTheThreadAndThePortAndMayBeRepeated() {
    UdpTransport server = server();
    assertThat(ioThreads()).hasSize(1);
    server.close();
    server.close();
    assertThat(ioThreads()).isEmpty();
    assertThat(closing(UdpTransport.bind(server.localAddress())).localAddress())
        .isEqualTo(server.localAddress());
  }

  @Test
  void portInUseIsNamedAndLeavesNoThread() {
    UdpTransport first = server();
    assertThatThrownBy(() -> UdpTransport.bind(first.localAddress()))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("port " + portOf(first))
        .hasMessageContaining("another port");
    assertThat(ioThreads()).hasSize(1);
  }

  @Test
  void unknownHostIsNamed() {
    // A malformed literal fails without a question to any name server.
    assertThatThrownBy(() -> UdpTransport.connect("[no:such:host]", 7777))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("\"[no:such:host]\": the host is unknown");
  }

  @Test
  void badSettingsAreNamed() {
    assertThatThrownBy(() -> UdpTransport.bind(70_000)).hasMessageContaining("port must be");
    assertThatThrownBy(() -> UdpTransport.connect("127.0.0.1", 0)).hasMessageContaining("port");
    assertThatThrownBy(() -> UdpTransport.connect(" ", 1)).hasMessageContaining("host is blank");
    assertThatThrownBy(() -> UdpTransport.builder().maxQueuedDatagrams(0))
        .hasMessageContaining("maxQueuedDatagrams");
    assertThatThrownBy(() -> UdpTransport.builder().socketBufferBytes(0))
        .hasMessageContaining("socketBufferBytes");
  }

  @Test
  void sharedGroupOutlivesItsTransportsAndGetsItsBuffersBack() {
    EventLoopGroup group = nioGroup();
    UnpooledByteBufAllocator allocator = new UnpooledByteBufAllocator(true);
    UdpTransport.Builder builder =
        UdpTransport.builder()
            .eventLoopGroup(
                group,
                () -> {
                  NioDatagramChannel channel = new NioDatagramChannel();
                  channel.config().setAllocator(allocator);
                  return channel;
                });
    try (UdpTransport server = builder.bind(ANY_LOOPBACK_PORT);
        UdpTransport client = builder.connect("127.0.0.1", portOf(server))) {
      assertTalk(server, client);
      send(client, "never read");
      assertThat(ioThreads()).isEmpty();
    }
    assertThat(group.isShuttingDown()).isFalse();
    assertThat(allocator.metric().usedDirectMemory()).isZero();
  }

  @Test
  void portOnASharedGroupIsFreeAsSoonAsCloseReturns() {
    UdpTransport.Builder builder = UdpTransport.builder().eventLoopGroup(nioGroup());
    UdpTransport server = builder.bind(ANY_LOOPBACK_PORT);
    InetSocketAddress address = server.localAddress();
    for (int i = 0; i < 50; i++) {
      server.close();
      server = closing(builder.bind(address));
    }
    assertThat(server.localAddress()).isEqualTo(address);
  }

  @Test
  void gameMayOpenUseAndCloseATransportOnItsOwnEventLoop() throws Exception {
    EventLoopGroup group = nioGroup();
    UdpTransport server = server();
    UdpTransport.Builder builder = UdpTransport.builder().eventLoopGroup(group);
    Runnable game =
        () -> {
          try (UdpTransport client = builder.connect("127.0.0.1", portOf(server))) {
            send(client, "from the loop");
          }
        };
    group.submit(game).get(10, TimeUnit.SECONDS);
    assertThat(receive(server, 1)).map(Received::text).containsExactly("from the loop");
  }

  @Test
  void groupOfTheWrongKindIsExplained() {
    EventLoopGroup local = closing(new MultiThreadIoEventLoopGroup(1, LocalIoHandler.newFactory()));
    assertThatThrownBy(() -> UdpTransport.builder().eventLoopGroup(local).bind(ANY_LOOPBACK_PORT))
        .hasMessageContaining("eventLoopGroup(group, channels)");
  }

  @Test
  void linkConditionsApplyOverRealSockets() {
    UdpTransport server = server();
    LinkConditions doubling =
        LinkConditions.PERFECT.withLatency(Duration.ofMillis(5)).withDuplication(1);
    try (Transport client = doubling.applyTo(clientOf(server))) {
      send(client, "twice");
    }
    assertThat(receive(server, 2)).map(Received::text).containsExactly("twice", "twice");
  }

  private static void assertTalk(UdpTransport server, UdpTransport client) {
    send(client, "ping");
    Received ping = receive(server, 1).get(0);
    assertThat(ping).isEqualTo(new Received(client.localAddress(), "ping"));
    server.send(ping.from(), "-pong-".getBytes(UTF_8), 1, 4);
    server.flush();
    assertThat(receive(client, 1))
        .containsExactly(new Received(client.serverAddress().orElseThrow(), "pong"));
  }

  private static void send(Transport client, String... texts) {
    for (String text : texts) {
      client.send(client.serverAddress().orElseThrow(), text.getBytes(UTF_8), 0, text.length());
    }
    client.flush();
  }

  private static List<Received> receive(Transport transport, int count) {
    List<Received> received = new ArrayList<>();
    await(
        () -> {
          transport.receive(
              (from, data, offset, length, arrivedNanos) ->
                  received.add(new Received(from, new String(data, offset, length, UTF_8))));
          return received.size() >= count;
        });
    return received;
  }

  private static void await(BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - start > TimeUnit.SECONDS.toNanos(20)) {
        throw new AssertionError("The expected datagrams never arrived.");
      }
      LockSupport.parkNanos(1_000_000);
    }
  }

  private static List<Thread> ioThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().startsWith("replication-udp"))
        .toList();
  }

  private static boolean hasIpv6() {
    try (DatagramSocket probe = new DatagramSocket(new InetSocketAddress("::1", 0))) {
      return probe.isBound();
    } catch (IOException e) {
      return false;
    }
  }

  private static int portOf(UdpTransport transport) {
    return transport.localAddress().getPort();
  }

  private UdpTransport server() {
    return closing(UdpTransport.bind(ANY_LOOPBACK_PORT));
  }

  private UdpTransport clientOf(UdpTransport server) {
    return closing(UdpTransport.connect("127.0.0.1", portOf(server)));
  }

  private EventLoopGroup nioGroup() {
    return closing(new MultiThreadIoEventLoopGroup(2, NioIoHandler.newFactory()));
  }

  private UdpTransport closing(UdpTransport transport) {
    cleanUps.push(transport::close);
    return transport;
  }

  private EventLoopGroup closing(EventLoopGroup group) {
    cleanUps.push(() -> group.shutdownGracefully(0, 5, TimeUnit.SECONDS).syncUninterruptibly());
    return group;
  }
}
