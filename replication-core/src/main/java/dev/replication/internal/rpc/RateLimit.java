package dev.replication.internal.rpc;

/** A token bucket for one client's calls. */
final class RateLimit {
  private final double perNano;
  private final double burst;
  private double tokens;
  private long filledAtNanos;

  /** The burst covers an outage as long as the timeout, after which the backlog arrives at once. */
  RateLimit(int perSecond, long timeoutNanos, long nowNanos) {
    perNano = perSecond / 1e9;
    burst = perSecond + perNano * timeoutNanos;
    tokens = burst;
    filledAtNanos = nowNanos;
  }

  boolean tryTake(long nowNanos) {
    tokens = Math.min(burst, tokens + perNano * (nowNanos - filledAtNanos));
    filledAtNanos = nowNanos;
    if (tokens < 1) {
      return false;
    }
    tokens--;
    return true;
  }
}
