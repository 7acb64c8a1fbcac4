package dev.replication.testing;

import dev.replication.Transport;
import dev.replication.internal.session.SeededTransport;
import dev.replication.internal.support.LoopbackAddresses;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.zip.CRC32C;

/**
 * One server and any number of clients, joined in memory on virtual time. The same seed and the
 * same calls give the same bytes, encryption included, so a failure can be replayed.
 *
 * <pre>{@code
 * SimulatedNetwork network = new SimulatedNetwork(42);
 * NetServer server = NetDriver.server(types).listen(network.serverTransport());
 * NetClient client = NetDriver.client(types).connect(network.newLink());
 * while (!client.isConnected()) {
 *   network.advance(Duration.ofMillis(33));
 *   server.tickFlush();
 *   client.tickFlush();
 * }
 * }</pre>
 *
 * <p>Use a network and all of its transports from one thread at a time.
 */
public final class SimulatedNetwork {
  private static final int SERVER_PORT = 7777;
  private static final int CLIENT_PORT = 50_000;

  private final SplittableRandom faults;
  private final SplittableRandom keys;
  private final SocketAddress serverAddress = LoopbackAddresses.numbered(1, SERVER_PORT);
  private final SimulatedPort serverPort = new SimulatedPort();
  private final Transport serverTransport = new ServerTransport();
  private final Map<SocketAddress, SimulatedLink> links = new HashMap<>();
  private final CRC32C sent = new CRC32C();
  private int lastHost = 1;

  /** Volatile because a listen server's host may read the clock from its own thread. */
  private volatile long nowNanos;

  /** Creates a network whose faults and keys all follow from {@code seed}. */
  public SimulatedNetwork(long seed) {
    faults = new SplittableRandom(seed);
    keys = faults.split();
  }

  /**
   * Returns the server's end. Once a server has closed it, it may be given to a new one, which
   * simulates a restart at the same address.
   */
  public Transport serverTransport() {
    serverPort.open(nowNanos);
    return serverTransport;
  }

  /** Returns a perfect link to the server for one client, at a loopback address of its own. */
  public SimulatedLink newLink() {
    return new SimulatedLink.Seeded(this, faults.split(), faults.split());
  }

  /** Moves the clock forward. Nothing else does, and no driver is ticked. */
  public void advance(Duration time) {
    if (Objects.requireNonNull(time, "time").isNegative()) {
      throw new IllegalArgumentException(
          "advance needs a time of zero or more, but got " + time + ": the clock never runs back.");
    }
    nowNanos = Math.addExact(nowNanos, time.toNanos());
  }

  /** Returns a checksum of every datagram sent so far, to tell whether two runs were the same. */
  public long checksum() {
    return sent.getValue();
  }

  void noteSent(byte[] data, int offset, int length) {
    sent.update(data, offset, length);
  }

  long nowNanos() {
    return nowNanos;
  }

  SocketAddress serverAddress() {
    return serverAddress;
  }

  SimulatedPort serverPort() {
    return serverPort;
  }

  SocketAddress assignAddress(SimulatedLink link) {
    SocketAddress address = LoopbackAddresses.numbered(++lastHost, CLIENT_PORT);
    links.put(address, link);
    return address;
  }

  void releaseAddress(SocketAddress address) {
    links.remove(address);
  }

  synchronized RandomGenerator newRandom() {
    return keys.split();
  }

  private final class ServerTransport implements Transport, SeededTransport {
    @Override
    public long nowNanos() {
      return nowNanos;
    }

    @Override
    public Optional<SocketAddress> serverAddress() {
      return Optional.empty();
    }

    @Override
    public void receive(Receiver receiver) {
      serverPort.receive(nowNanos, receiver);
    }

    @Override
    public void send(SocketAddress to, byte[] data, int offset, int length) {
      Objects.checkFromIndexSize(offset, length, data.length);
      serverPort.open(nowNanos);
      noteSent(data, offset, length);
      SimulatedLink link = links.get(to);
      if (link != null) {
        link.carryToClient(data, offset, length);
      }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
      serverPort.close();
    }

    @Override
    public RandomGenerator newRandom() {
      return SimulatedNetwork.this.newRandom();
    }
  }
}
