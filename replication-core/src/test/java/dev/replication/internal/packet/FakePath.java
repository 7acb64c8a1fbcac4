package dev.replication.internal.packet;

import dev.replication.internal.packet.FakeSession.Datagram;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Random;

/** One direction of a network: a bottleneck with a one-second queue, then loss and delay. */
final class FakePath {
  private record Arrival(long nanos, Datagram datagram) {}

  int latencyMillis;
  int jitterMillis;
  double loss;
  double duplication;
  int bytesPerSecond;
  long carriedBytes;
  long longestDelayNanos;

  private final PriorityQueue<Arrival> arrivals =
      new PriorityQueue<>(
          Comparator.comparingLong(Arrival::nanos).thenComparingLong(a -> a.datagram().number()));
  private final Random random;
  private long busyUntilNanos;

  FakePath(Random random) {
    this.random = random;
  }

  void offer(Datagram datagram, long nowNanos) {
    long leavesNanos = nowNanos;
    if (bytesPerSecond > 0) {
      if (busyUntilNanos - nowNanos > Nanos.SECOND) {
        return;
      }
      long sendingNanos = datagram.size() * Nanos.SECOND / bytesPerSecond;
      busyUntilNanos = Math.max(busyUntilNanos, nowNanos) + sendingNanos;
      leavesNanos = busyUntilNanos;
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
