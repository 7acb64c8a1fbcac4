package dev.replication.internal.server;

import dev.replication.Transport;
import dev.replication.internal.session.SeededTransport;
import dev.replication.internal.support.LoopbackAddresses;
import java.net.SocketAddress;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Joins a server to clients in its own process. Each end may be ticked by a different thread. */
public final class LocalHub {
  /** No socket has this port, so a local address never equals that of a remote peer. */
  private static final int PORT = 0;

  private final LongSupplier clock;
  private final @Nullable SeededTransport seeds;
  private final Map<SocketAddress, LocalMailbox> mailboxes = new ConcurrentHashMap<>();
  private final AtomicInteger lastHost = new AtomicInteger();
  private final End server;

  /** Creates a hub on a thread-safe clock. Its ends are seeded only if {@code seeds} is given. */
  public LocalHub(LongSupplier clock, @Nullable SeededTransport seeds) {
    this.clock = clock;
    this.seeds = seeds;
    this.server = newEnd();
  }

  /** Returns the server's end, the same each time. */
  public Transport serverSide() {
    return server;
  }

  /** Returns the end for one more client. */
  public Transport newClientSide() {
    return newEnd();
  }

  private End newEnd() {
    End end = seeds == null ? new End() : new SeededEnd(seeds);
    mailboxes.put(end.address, end.mailbox);
    return end;
  }

  private class End implements Transport {
    final SocketAddress address = LoopbackAddresses.numbered(lastHost.incrementAndGet(), PORT);
    final LocalMailbox mailbox = new LocalMailbox();

    @Override
    public long nowNanos() {
      return clock.getAsLong();
    }

    @Override
    public Optional<SocketAddress> serverAddress() {
      return address.equals(server.address) ? Optional.empty() : Optional.of(server.address);
    }

    @Override
    public void receive(Receiver receiver) {
      mailbox.drain(receiver);
    }

    @Override
    public void send(SocketAddress to, byte[] data, int offset, int length) {
      Objects.checkFromIndexSize(offset, length, data.length);
      LocalMailbox destination = mailboxes.get(to);
      if (destination != null && !mailbox.isClosed()) {
        destination.add(address, data, offset, length, nowNanos());
      }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
      mailboxes.remove(address);
      mailbox.close();
    }
  }

  private final class SeededEnd extends End implements SeededTransport {
    private final SeededTransport source;

    SeededEnd(SeededTransport source) {
      this.source = source;
    }

    @Override
    public RandomGenerator newRandom() {
      return source.newRandom();
    }
  }
}
