package dev.replication.testing;

import dev.replication.Transport;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How badly a link treats datagrams. Immutable: start from {@link #PERFECT}. Each figure is for one
 * direction, so a latency of 50 ms both ways makes a round trip of 100 ms.
 */
public final class LinkConditions {
  private static final int UNLIMITED = 0;
  private static final int LARGEST_DATAGRAM_BYTES = 1_200;
  private static final Duration LONGEST_DELAY = Duration.ofDays(1);

  /** Delivers every datagram once, in order, at the receiver's next dispatch. */
  public static final LinkConditions PERFECT = new LinkConditions(0, 0, 0, 0, UNLIMITED, null);

  record Policer(int bytesPerSecond, int burstBytes) {}

  final long latencyNanos;
  final long jitterNanos;
  final double loss;
  final double duplication;
  final int bytesPerSecond;
  final @Nullable Policer policer;

  private LinkConditions(
      long latencyNanos,
      long jitterNanos,
      double loss,
      double duplication,
      int bytesPerSecond,
      @Nullable Policer policer) {
    this.latencyNanos = latencyNanos;
    this.jitterNanos = jitterNanos;
    this.loss = loss;
    this.duplication = duplication;
    this.bytesPerSecond = bytesPerSecond;
    this.policer = policer;
  }

  /** Returns a copy in which every datagram takes at least this long. */
  public LinkConditions withLatency(Duration latency) {
    return new LinkConditions(
        delayNanos("latency", latency), jitterNanos, loss, duplication, bytesPerSecond, policer);
  }

  /**
   * Returns a copy that adds to each datagram's latency a random delay between zero and {@code
   * jitter}. Datagrams sent closer together than that may overtake each other.
   */
  public LinkConditions withJitter(Duration jitter) {
    return new LinkConditions(
        latencyNanos, delayNanos("jitter", jitter), loss, duplication, bytesPerSecond, policer);
  }

  /** Returns a copy that loses this share of datagrams, from 0 (none) to 1 (an outage). */
  public LinkConditions withLoss(double share) {
    return new LinkConditions(
        latencyNanos, jitterNanos, checkShare("loss", share), duplication, bytesPerSecond, policer);
  }

  /** Returns a copy that delivers this share of the surviving datagrams twice, from 0 to 1. */
  public LinkConditions withDuplication(double share) {
    return new LinkConditions(
        latencyNanos, jitterNanos, loss, checkShare("duplication", share), bytesPerSecond, policer);
  }

  /**
   * Returns a copy that carries this much UDP payload. As at a router, the excess waits in a queue,
   * and a datagram that finds more than a second's worth ahead of it is lost.
   */
  public LinkConditions withBandwidth(int bytesPerSecond) {
    checkRate("bandwidth", bytesPerSecond);
    return new LinkConditions(
        latencyNanos, jitterNanos, loss, duplication, bytesPerSecond, policer);
  }

  /**
   * Returns a copy with a policer, as mobile carriers have: a token bucket that fills with {@code
   * bytesPerSecond} of UDP payload and holds {@code burstBytes}, at least 1,200. It starts full. A
   * datagram that finds too few tokens is lost at once, so unlike {@link #withBandwidth} it adds no
   * delay.
   */
  public LinkConditions withPolicer(int bytesPerSecond, int burstBytes) {
    checkRate("a policer's rate", bytesPerSecond);
    if (burstBytes < LARGEST_DATAGRAM_BYTES) {
      throw new IllegalArgumentException(
          "a policer's burst must be at least 1200 bytes, or a full datagram never passes, but is "
              + burstBytes
              + ".");
    }
    return new LinkConditions(
        latencyNanos,
        jitterNanos,
        loss,
        duplication,
        this.bytesPerSecond,
        new Policer(bytesPerSecond, burstBytes));
  }

  /**
   * Wraps a transport so that what it sends and what it receives both suffer these conditions. Wrap
   * one end only, usually the client: all of a wrapped server's clients share one bandwidth.
   *
   * <p>The wrapper has no thread, so a delayed datagram leaves at the first tick after it is due.
   * Closing it sends what is still delayed, then closes {@code real}.
   */
  public Transport applyTo(Transport real) {
    return new FaultyTransport(Objects.requireNonNull(real, "real"), this);
  }

  @Override
  public String toString() {
    return "LinkConditions[latency=%s, jitter=%s, loss=%s, duplication=%s, bandwidth=%s, policer=%s]"
        .formatted(
            Duration.ofNanos(latencyNanos),
            Duration.ofNanos(jitterNanos),
            loss,
            duplication,
            limitsBandwidth() ? bytesPerSecond + " B/s" : "unlimited",
            policer == null
                ? "none"
                : policer.bytesPerSecond + " B/s in bursts of " + policer.burstBytes + " B");
  }

  boolean limitsBandwidth() {
    return bytesPerSecond != UNLIMITED;
  }

  private static long delayNanos(String name, Duration delay) {
    if (Objects.requireNonNull(delay, name).isNegative() || delay.compareTo(LONGEST_DELAY) > 0) {
      throw new IllegalArgumentException(
          name + " must be between zero and one day, but is " + delay + ".");
    }
    return delay.toNanos();
  }

  private static void checkRate(String name, int bytesPerSecond) {
    if (bytesPerSecond < 1) {
      throw new IllegalArgumentException(
          name
              + " must be at least 1 byte a second, but is "
              + bytesPerSecond
              + ". For an outage use withLoss(1).");
    }
  }

  private static double checkShare(String name, double share) {
    if (!(share >= 0 && share <= 1)) {
      throw new IllegalArgumentException(
          name + " must be between 0 and 1, but is " + share + ". Write 5% as 0.05.");
    }
    return share;
  }
}
