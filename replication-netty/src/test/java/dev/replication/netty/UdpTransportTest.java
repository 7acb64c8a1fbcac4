package dev.replication.netty;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.replication.NetDriver;
import dev.replication.NetServer;
import dev.replication.Transport;
import dev.replication.testing.LinkConditions;
import io.netty.buffer.AbstractByteBufAllocator;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.ChannelException;
import io.netty.channel.ChannelFactory;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.local.LocalIoHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDatagramChannel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("AddressSelection") // Every address here is a literal.
class UdpTransportTest {
  private static final InetSocketAddress ANY_LOOPBACK_PORT = new InetSocketAddress("127.0.0.1", 0);

  private final Deque<Runnable> cleanUps = new ArrayDeque<>();

  private record Received(SocketAddress from, String text) {}

  /** Makes channels that can run out of memory in a read, or fails to make one. */
  private static final class Faults extends AbstractByteBufAllocator
      implements ChannelFactory<NioDatagramChannel> {
    final AtomicBoolean failsNextRead = new AtomicBoolean();
    final AtomicInteger opened = new AtomicInteger();
    volatile boolean failsToOpen;

    @Override
    public NioDatagramChannel newChannel() {
      if (failsToOpen) {
        throw new ChannelException("no files");
      }
      opened.incrementAndGet();
      NioDatagramChannel channel = new NioDatagramChannel();
      channel.config().setAllocator(this);
      return channel;
    }

    @Override
    public ByteBuf ioBuffer(int size) {
      if (failsNextRead.getAndSet(false)) {
        throw new OutOfMemoryError("no direct memory");
      }
      return directBuffer(size);
    }

    @Override
    protected ByteBuf newHeapBuffer(int size, int most) {
      return Unpooled.buffer(size, most);
    }

    @Override
    protected ByteBuf newDirectBuffer(int size, int most) {
      return Unpooled.directBuffer(size, most);
    }

    @Override
    public boolean isDirectBufferPooled() {
      return false;
    }
  }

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
    assumeTrue(canBind("::1"), "this machine has no IPv6");
    assertTalk(server, closing(UdpTransport.connect("::1", portOf(server))));
  }

  @Test
  void clientOfALoopbackServerIsOutOfOtherMachinesReach() {
    assertThat(clientOf(server()).localAddress().getAddress().isLoopbackAddress()).isTrue();
  }

  @Test
  void ipv4GoesFirstAndLoopbackNeverLeadsToAnotherMachine() throws IOException {
    InetAddress v6 = InetAddress.getByName("::1");
    InetAddress v4 = InetAddress.getByName("127.0.0.1");
    InetAddress remote = InetAddress.getByName("192.0.2.1");
    assertThat(Dialer.order(List.of(v6, v4, remote))).containsExactly(v4, v6);
    assertThat(Dialer.order(List.of(v6, remote))).containsExactly(remote, v6);
  }

  @Test
  void clientTriesEachAddressAndStaysWithTheOneThatAnswers() throws IOException {
    assumeTrue(canBind("127.0.0.2"), "this machine has one loopback address");
    UdpTransport server = server();
    InetSocketAddress mute = new InetSocketAddress("127.0.0.2", portOf(server));
    UdpTransport other = closing(UdpTransport.bind(mute));
    List<InetAddress> addresses = List.of(mute.getAddress(), server.localAddress().getAddress());
    UdpTransport client = closing(UdpTransport.builder().connect(addresses, portOf(server)));
    List<SocketAddress> callers = new ArrayList<>();
    await(
        () -> {
          send(client, "hello");
          server.receive((from, data, offset, length, arrived) -> callers.add(from));
          return !callers.isEmpty();
        });

    answer(server, callers.get(0), "here");
    assertThat(receive(client, 1)).containsExactly(new Received(server.localAddress(), "here"));
    answer(other, receive(other, 1).get(0).from(), "too late");
    answer(server, callers.get(0), "still here");

    assertThat(receive(client, 1)).map(Received::text).containsExactly("still here");
    assertThat(client.serverAddress()).contains(server.localAddress());
  }

  @Test
  void serverOnEveryAddressAnswersFromTheOneThatWasDialled() throws IOException {
    assumeTrue(canBind("127.0.0.3"), "this machine has one loopback address");
    List<InetAddress> machine = new CopyOnWriteArrayList<>();
    machine.add(InetAddress.getByName("127.0.0.1"));
    machine.add(InetAddress.getByName("127.0.0.2"));
    UdpTransport server = closing(UdpTransport.builder().machineAddresses(() -> machine).bind(0));
    assertThat(answererAt(server, "127.0.0.1")).isEqualTo("127.0.0.1");
    assertThat(answererAt(server, "127.0.0.2")).isEqualTo("127.0.0.2");

    machine.add(InetAddress.getByName("127.0.0.3"));
    await(() -> answererAt(server, "127.0.0.3").equals("127.0.0.3"));

    assertThatThrownBy(() -> UdpTransport.bind(portOf(server))).hasMessageContaining("port");
    try (DatagramSocket thief = new DatagramSocket(null)) {
      thief.setReuseAddress(true);
      assertThatThrownBy(() -> thief.bind(new InetSocketAddress("127.0.0.2", portOf(server))))
          .isInstanceOf(BindException.class);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void socketIsOpenedAgainAfterAFailedRead(boolean onEveryAddress) {
    Faults faults = new Faults();
    UdpTransport.Builder builder = UdpTransport.builder().eventLoopGroup(nioGroup(), faults);
    UdpTransport server =
        closing(onEveryAddress ? builder.bind(0) : builder.bind(ANY_LOOPBACK_PORT));
    int opened = faults.opened.get();

    faults.failsNextRead.set(true);
    send(clientOf(server), "lost");
    await(() -> faults.opened.get() > opened);

    awaitArrival(server);
  }

  @Test
  void socketThatCannotBeOpenedAgainIsReportedAndTriedFurther() {
    Faults faults = new Faults();
    UdpTransport socket =
        UdpTransport.builder().eventLoopGroup(nioGroup(), faults).bind(ANY_LOOPBACK_PORT);
    List<Throwable> errors = new ArrayList<>();
    try (NetServer server =
        NetDriver.server(PeerProcess.TYPES).onError(errors::add).listen(socket)) {
      faults.failsToOpen = true;
      faults.failsNextRead.set(true);
      send(clientOf(socket), "lost");
      PeerProcess.tickUntil(() -> !errors.isEmpty(), server);
      assertThat(errors.get(0))
          .cause()
          .hasMessageContaining("cannot be opened again")
          .hasMessageContaining("no files");

      faults.failsToOpen = false;
      awaitArrival(socket);
      server.tickFlush();
      assertThat(errors).hasSize(1);
    }
  }

  @Test
  void groupThatIsShutDownUnderATransportIsReported() {
    EventLoopGroup group = nioGroup();
    UdpTransport server =
        closing(UdpTransport.builder().eventLoopGroup(group).bind(ANY_LOOPBACK_PORT));

    group.shutdownGracefully(0, 5, TimeUnit.SECONDS).syncUninterruptibly();

    assertThatThrownBy(server::flush).hasMessageContaining("Close the driver before the group");
    assertThatThrownBy(() -> UdpTransport.builder().eventLoopGroup(group).bind(ANY_LOOPBACK_PORT))
        .hasMessageContaining("not shut down");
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

  private String answererAt(UdpTransport server, String host) {
    try (UdpTransport client = UdpTransport.connect(host, portOf(server))) {
      send(client, "ping");
      answer(server, receive(server, 1).get(0).from(), "pong");
      return ((InetSocketAddress) receive(client, 1).get(0).from()).getAddress().getHostAddress();
    }
  }

  private void awaitArrival(UdpTransport server) {
    UdpTransport client = clientOf(server);
    AtomicBoolean arrived = new AtomicBoolean();
    await(
        () -> {
          send(client, "again");
          server.receive((from, data, offset, length, nanos) -> arrived.set(true));
          return arrived.get();
        });
  }

  private static void answer(Transport server, SocketAddress to, String text) {
    server.send(to, text.getBytes(UTF_8), 0, text.length());
    server.flush();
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

  private static boolean canBind(String host) {
    try (DatagramSocket probe = new DatagramSocket(new InetSocketAddress(host, 0))) {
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
