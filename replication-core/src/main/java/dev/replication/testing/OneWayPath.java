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

  /** The tokens that the policer's bucket lacks, and when that was so. */
  private double spentBytes;

  private long spentAtNanos;

  OneWayPath(RandomGenerator random, DelayLine destination, long nowNanos) {
    this.random = random;
    this.destination = destination;
    this.busyUntilNanos = nowNanos;
    this.spentAtNanos = nowNanos;
  }

  void setConditions(LinkConditions conditions) {
    this.conditions = conditions;
  }

  void carry(long nowNanos, SocketAddress peer, byte[] data, int offset, int length) {
    if (conditions.policer != null && !conforms(conditions.policer, nowNanos, length)) {
      return;
    }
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

  private boolean conforms(LinkConditions.Policer policer, long nowNanos, int length) {
    double seconds = (double) (nowNanos - spentAtNanos) / NANOS_PER_SECOND;
    spentBytes = Math.min(spentBytes, policer.burstBytes()) - seconds * policer.bytesPerSecond();
    spentBytes = Math.max(0, spentBytes);
    spentAtNanos = nowNanos;
    boolean conforms = spentBytes + length <= policer.burstBytes();
    spentBytes += conforms ? length : 0;
    return conforms;
  }

  private boolean happens(double chance) {
    return chance > 0 && random.nextDouble() < chance;
  }

  private long delayNanos() {
    return conditions.latencyNanos + (long) (random.nextDouble() * conditions.jitterNanos);
  }
}
