package dev.replication.internal.packet;

import dev.replication.internal.packet.FakeSession.Datagram;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Random;

/** One direction of a network: a bottleneck, then loss and delay. */
final class FakePath {
  private record Arrival(long nanos, Datagram datagram) {}

  /** A policer and then a queue. Several paths may share one. A rate of 0 is no limit. */
  static final class Bottleneck {
    int bytesPerSecond;
    int queueMillis = 1_000;
    int policedBytesPerSecond;
    int burstBytes;

    private long busyUntilNanos;
    private double spentBytes;
    private long spentAtNanos;

    /** Returns when a datagram leaves, or -1 if it is dropped. */
    long pass(int size, long nowNanos) {
      if (policedBytesPerSecond > 0) {
        double earned = (nowNanos - spentAtNanos) / 1e9 * policedBytesPerSecond;
        spentBytes = Math.max(0, spentBytes - earned);
        spentAtNanos = nowNanos;
        if (spentBytes + size > burstBytes) {
          return -1;
        }
        spentBytes += size;
      }
      if (bytesPerSecond == 0) {
        return nowNanos;
      }
      if (busyUntilNanos - nowNanos > queueMillis * Nanos.MILLISECOND) {
        return -1;
      }
      busyUntilNanos = Math.max(busyUntilNanos, nowNanos) + size * Nanos.SECOND / bytesPerSecond;
      return busyUntilNanos;
    }
  }

  Bottleneck bottleneck = new Bottleneck();
  int latencyMillis;
  int jitterMillis;
  double loss;
  double duplication;
  long carriedBytes;
  long longestDelayNanos;

  private final PriorityQueue<Arrival> arrivals =
      new PriorityQueue<>(
          Comparator.comparingLong(Arrival::nanos).thenComparingLong(a -> a.datagram().number()));
  private final Random random;

  FakePath(Random random) {
    this.random = random;
  }

  void offer(Datagram datagram, long nowNanos) {
    long leavesNanos = bottleneck.pass(datagram.size(), nowNanos);
    if (leavesNanos < 0) {
      return;
    }
    carriedBytes += datagram.size();
    if (random.nextDouble() < loss) {
      return;
    }
    for (int copies = random.nextDouble() < duplication ? 2 : 1; copies > 0; copies--) {
      double millis = latencyMillis + random.nextDouble() * jitterMillis;
      long arrivesNanos = leavesNanos + (long) (millis * Nanos.MILLISECOND);
      longestDelayNanos = Math.max(longestDelayNanos, arrivesNanos - nowNanos);
      arrivals.add(new Arrival(arrivesNanos, datagram));
    }
  }

  void deliver(FakeSession session, long nowNanos, boolean stampedOnArrival) {
    while (!arrivals.isEmpty() && arrivals.peek().nanos() <= nowNanos) {
      Arrival arrival = arrivals.remove();
      session.deliver(arrival.datagram(), stampedOnArrival ? arrival.nanos() : nowNanos);
    }
  }
}
