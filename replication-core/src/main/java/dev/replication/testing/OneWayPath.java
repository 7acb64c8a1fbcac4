package dev.replication.testing;

import java.net.SocketAddress;
import java.util.random.RandomGenerator;

/** One direction of a link: decides whether, when and how often each datagram arrives. */
final class OneWayPath {
  private static final long NANOS_PER_SECOND = 1_000_000_000L;
  private static final long LONGEST_QUEUE_NANOS = NANOS_PER_SECOND;

  private final RandomGenerator random;
  private final DelayLine destination;
  private LinkConditions conditions = LinkConditions.PERFECT;

  /** When the bottleneck will have passed on everything that is queued at it. */
  private long busyUntilNanos;

  OneWayPath(RandomGenerator random, DelayLine destination, long nowNanos) {
    this.random = random;
    this.destination = destination;
    this.busyUntilNanos = nowNanos;
  }

  void setConditions(LinkConditions conditions) {
    this.conditions = conditions;
  }

  void carry(long nowNanos, SocketAddress peer, byte[] data, int offset, int length) {
    long leavesNanos = nowNanos;
    if (conditions.limitsBandwidth()) {
      long queuedNanos = Math.max(0, busyUntilNanos - nowNanos);
      if (queuedNanos > LONGEST_QUEUE_NANOS) {
        return;
      }
      leavesNanos += queuedNanos + length * NANOS_PER_SECOND / conditions.bytesPerSecond;
      busyUntilNanos = leavesNanos;
    }
    if (happens(conditions.loss)) {
      return;
    }
    destination.add(leavesNanos + delayNanos(), peer, data, offset, length);
    if (happens(conditions.duplication)) {
      destination.add(leavesNanos + delayNanos(), peer, data, offset, length);
    }
  }

  private boolean happens(double chance) {
    return chance > 0 && random.nextDouble() < chance;
  }

  private long delayNanos() {
    return conditions.latencyNanos + (long) (random.nextDouble() * conditions.jitterNanos);
  }
}
