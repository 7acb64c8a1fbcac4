package dev.replication.netty;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Destination;
import dev.replication.Match;
import dev.replication.MatchHost;
import dev.replication.NetClient;
import dev.replication.NetDriver;
import dev.replication.NetTypes;
import dev.replication.TicketKeys;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A host with its own threads on a loopback port, and clients that the test's thread ticks. */
public final class LiveHost implements AutoCloseable {
  static final NetTypes TYPES = PeerProcess.TYPES;

  public final MatchHost host;
  final List<Throwable> errors = new CopyOnWriteArrayList<>();

  private final TicketKeys keys = TicketKeys.parse(TicketKeys.newKey());
  private final List<NetClient> clients = new ArrayList<>();
  private final Destination destination;

  public LiveHost(Function<String, Match> matches, UnaryOperator<MatchHost.Builder> settings) {
    UdpTransport udp = UdpTransport.bind(new InetSocketAddress("127.0.0.1", 0));
    host = settings.apply(MatchHost.builder(TYPES, keys, matches).onError(errors::add)).listen(udp);
    destination = new Destination("127.0.0.1", udp.localAddress().getPort(), host.fingerprint());
  }

  LiveHost() {
    this(name -> new Match() {}, builder -> builder);
  }

  NetClient connect(String match) {
    NetClient client =
        NetDriver.client(TYPES)
            .connect(
                keys.issue(
                    destination, match, "p" + clients.size(), new byte[0], Duration.ofHours(1)),
                UdpTransport::connect);
    clients.add(client);
    return client;
  }

  public NetClient join(String match) {
    NetClient client = connect(match);
    await(client::isConnected);
    return client;
  }

  void await(BooleanSupplier done) {
    long endNanos = System.nanoTime() + PeerProcess.PATIENCE.toNanos();
    while (!done.getAsBoolean()) {
      assertThat(endNanos - System.nanoTime()).as("the patience left").isPositive();
      clients.forEach(NetClient::tickFlush);
      LockSupport.parkNanos(5_000_000);
    }
  }

  @Override
  public void close() {
    clients.forEach(NetClient::close);
    host.close();
  }
}
