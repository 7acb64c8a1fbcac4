package dev.replication.internal.host;

import dev.replication.NetCounter;
import dev.replication.Transport;
import dev.replication.internal.server.LocalMailbox;
import dev.replication.internal.session.SharedPort;
import dev.replication.internal.support.Counters;
import java.net.SocketAddress;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A transport that many threads take turns at, and the table of which match has which connection.
 * The host's thread receives, and copies each datagram into its match's {@link Port} unopened. So a
 * flood costs the others one lookup for each datagram, and its own match a bounded number a tick.
 */
final class SharedTransport implements Transport {
  /** The datagrams of one connection, or the hellos of one match, that may wait for a tick. */
  private static final int MAX_WAITING = 256;

  private final Transport transport;
  private final Counters counters;
  private final Map<Integer, Route> routes = new ConcurrentHashMap<>();
  private boolean closed;

  SharedTransport(Transport transport, Counters counters) {
    this.transport = transport;
    this.counters = counters;
  }

  /** Passes a packet to the match that has its connection, and returns whether there is one. */
  boolean forward(int id, SocketAddress from, byte[] data, int offset, int length, long arrived) {
    Route route = routes.get(id);
    if (route != null) {
      route.add(from, data, offset, length, arrived);
    }
    return route != null;
  }

  @Override
  public long nowNanos() {
    return transport.nowNanos();
  }

  @Override
  public Optional<SocketAddress> serverAddress() {
    return Optional.empty();
  }

  @Override
  public synchronized void receive(Receiver receiver) {
    transport.receive(receiver);
  }

  @Override
  public synchronized void send(SocketAddress to, byte[] data, int offset, int length) {
    if (!closed) {
      transport.send(to, data, offset, length);
    }
  }

  @Override
  public synchronized void flush() {
    if (!closed) {
      transport.flush();
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    transport.close();
  }

  /** One way into a match, with a quota for each of its ticks. Owned by the host's thread. */
  final class Route {
    private final Port port;
    private int round;
    private int waiting;

    private Route(Port port) {
      this.port = port;
    }

    void add(SocketAddress from, byte[] data, int offset, int length, long arrivedNanos) {
      int current = port.round;
      waiting = round == current ? Math.min(waiting, MAX_WAITING) + 1 : 1;
      round = current;
      if (waiting > MAX_WAITING || !port.mailbox.add(from, data, offset, length, arrivedNanos)) {
        counters.increment(NetCounter.MATCH_DATAGRAMS_DROPPED);
      }
    }
  }

  /** What one match's server takes for its transport. */
  final class Port implements Transport, SharedPort {
    final Route hellos = new Route(this);

    private final LocalMailbox mailbox = new LocalMailbox();
    private final Set<Integer> ids = new HashSet<>();
    private volatile int round;

    @Override
    public synchronized boolean claim(int connectionId) {
      return mailbox.isClosed()
          || (routes.putIfAbsent(connectionId, new Route(this)) == null && ids.add(connectionId));
    }

    @Override
    public synchronized void release(int connectionId) {
      if (ids.remove(connectionId)) {
        routes.remove(connectionId);
      }
    }

    @Override
    public long nowNanos() {
      return transport.nowNanos();
    }

    @Override
    public Optional<SocketAddress> serverAddress() {
      return Optional.empty();
    }

    @Override
    @SuppressWarnings("NonAtomicVolatileUpdate") // One thread at a time ticks a match.
    public void receive(Receiver receiver) {
      round++;
      mailbox.drain(receiver);
    }

    @Override
    public void send(SocketAddress to, byte[] data, int offset, int length) {
      SharedTransport.this.send(to, data, offset, length);
    }

    /** The host flushes for all matches at once, which wakes an I/O thread far less often. */
    @Override
    public void flush() {}

    /** Stops receiving. A match that was given up can still say goodbye if it ever wakes. */
    @Override
    public synchronized void close() {
      mailbox.close();
      ids.forEach(routes::remove);
      ids.clear();
    }
  }
}
