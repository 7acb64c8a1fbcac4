package dev.replication.internal.packet;

import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Two links and the network between them, on virtual time. */
final class LinkPair {
  final LinkEnd server;
  final LinkEnd client;
  final FakePath down;
  final FakePath up;
  final Random random;

  /** Whether datagrams carry the time they arrived, or only the time they were read. */
  boolean stampedOnArrival = true;

  long nowNanos;

  LinkPair(long seed) {
    this(seed, LinkEnd.DEFAULTS);
  }

  LinkPair(long seed, PacketLink.Settings settings) {
    System.out.println("seed " + seed);
    random = new Random(seed);
    server = new LinkEnd(settings);
    client = new LinkEnd(settings);
    down = new FakePath(random);
    up = new FakePath(random);
    server.session.wire = datagram -> down.offer(datagram, nowNanos);
    client.session.wire = datagram -> up.offer(datagram, nowNanos);
    bothWays(path -> path.latencyMillis = 50);
  }

  void bothWays(Consumer<FakePath> change) {
    change.accept(down);
    change.accept(up);
  }

  byte[] randomBytes(int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  void run(double seconds) {
    runUntil(seconds, () -> false);
  }

  /** Runs for at most this long, and returns whether the condition came true. */
  boolean runUntil(double seconds, BooleanSupplier done) {
    long endNanos = nowNanos + (long) (seconds * Nanos.SECOND);
    while (!done.getAsBoolean()) {
      LinkEnd next = server.nextFlushNanos <= client.nextFlushNanos ? server : client;
      nowNanos = Math.min(next.nextFlushNanos, endNanos);
      if (nowNanos == endNanos) {
        return false;
      }
      (next == server ? up : down).deliver(next.session, nowNanos, stampedOnArrival);
      next.flush(nowNanos);
      next.nextFlushNanos += Nanos.SECOND / next.hertz;
    }
    return true;
  }

  /** Runs, and returns the bytes a second that the server sent meanwhile. */
  double serverRateOver(double seconds) {
    long before = server.link.bytesSent();
    run(seconds);
    return (server.link.bytesSent() - before) / seconds;
  }
}
