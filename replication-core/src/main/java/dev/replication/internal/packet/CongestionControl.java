package dev.replication.internal.packet;

/**
 * Sets the sending rate from a model of the path, as BBR does: its bandwidth, its least round trip,
 * and its random loss.
 *
 * <p>A game is application-limited, so its delivery rate says what it wanted and not what the path
 * can do. Unlike in BBR there is therefore no startup: the rate is the budget until a {@link Round}
 * shows a bottleneck, and only such a round's delivery rate is taken as the bandwidth.
 *
 * <pre>
 *            the delay keeps rising           loss lasts, and nothing queues
 *   DRAIN  &lt;------------------------  PROBE  --------------------------------&gt;  TRIAL
 *          ------------------------&gt;         &lt;--------------------------------
 *            it is gone, or stays             it is gone (a policer), or stays (random)
 * </pre>
 *
 * <p>DRAIN and TRIAL both send less than arrived. If that cures the symptom, PROBE resumes just
 * under the bandwidth. If not, the symptom becomes part of the model, as a new least round trip or
 * as random loss, and the rate is given back. A delay that steps up and then stays level, as in a
 * spike or on a longer route, is no queue that this sender is filling, and costs nothing.
 *
 * <p>PROBE adds a surplus that grows exponentially from a small start. A slow connection starts
 * with more and a fast one loses more in each cut, so those at one bottleneck tend to equal shares.
 */
final class CongestionControl {
  private static final double MIN_BYTES_PER_SECOND = 2_000;
  private static final long MIN_ROUND_NANOS = 200 * Nanos.MILLISECOND;
  private static final long QUEUED_NANOS = 30 * Nanos.MILLISECOND;
  private static final long DRAINED_NANOS = 15 * Nanos.MILLISECOND;
  private static final double MIN_DRAIN_GAIN = 0.5;
  private static final double DRAIN_GAIN = 0.75;
  private static final double CRUISE_GAIN = 0.88;
  private static final int MAX_CUTS = 2;

  /** How far a probe may run ahead of what is delivered, near the bandwidth. */
  private static final double PROBE_LEAD = 0.08;

  /** The weight of the latest round in what is delivered. One round alone is too noisy. */
  private static final double ROUND_WEIGHT = 0.6;

  /** The first surplus times the rate: 300 B/s at 20,000 B/s. */
  private static final double FIRST_SURPLUS_TIMES_RATE = 6e6;

  /** The time in which it grows by a factor of e, unless the path is slow to answer. */
  private static final long GROWTH_NANOS = 800 * Nanos.MILLISECOND;

  private static final long POLICER_MEMORY_NANOS = 20 * Nanos.SECOND;
  private static final long UNKNOWN = Long.MAX_VALUE;

  private enum State {
    PROBE,
    DRAIN,
    TRIAL
  }

  private final Round round = new Round();
  private Jitter jitter = new Jitter();
  private LossModel loss = new LossModel();
  private State state = State.PROBE;
  private int maxRate;
  private double rate;
  private long flushIntervalNanos;

  /** Packets that left before this time say nothing about the present rate or path. */
  private long changedAtNanos;

  private double bandwidth;

  /** The rate at which bytes passed in the last few rounds of a probe. */
  private double delivered;

  private long minRttNanos = UNKNOWN;

  /** The size of the datagram that had the least round trip; larger ones take longer. */
  private int minRttBytes;

  /** While the delay is raised: the round trip that the next round is compared with. */
  private long levelNanos = UNKNOWN;

  private double surplus;
  private long policedUntilNanos;
  private double priorRate;
  private int cuts;
  private boolean delayFell;

  CongestionControl(int maxBytesPerSecond, long nowNanos) {
    maxRate = maxBytesPerSecond;
    reset(nowNanos);
  }

  /** Forgets the path. */
  void reset(long nowNanos) {
    jitter = new Jitter();
    loss = new LossModel();
    minRttNanos = UNKNOWN;
    policedUntilNanos = nowNanos;
    probe(maxRate, nowNanos);
  }

  int bytesPerSecond() {
    return (int) rate;
  }

  void setMaxBytesPerSecond(int limit) {
    boolean heldBack = rate < maxRate;
    maxRate = limit;
    setRate(heldBack ? rate : limit);
  }

  void onFlush(long intervalNanos, boolean saturated) {
    flushIntervalNanos = intervalNanos;
    round.appLimited &= !saturated;
  }

  void onAcknowledged(int bytes) {
    round.acknowledged(bytes);
  }

  /** Takes the round trip of an acknowledgement's largest packet, after all that it names. */
  void onSample(SentPacket packet, long rttNanos, long nowNanos) {
    jitter.add(rttNanos);
    if (rttNanos < minRttNanos) {
      minRttNanos = rttNanos;
      minRttBytes = packet.datagramBytes;
    }
    if (packet.sentNanos - changedAtNanos < 0) {
      return;
    }
    round.sample(packet, rttNanos);
    // Each flush is a burst that queues behind itself, so a round must see the start of one.
    long leastNanos = Math.max(minRttNanos, flushIntervalNanos * 3 / 2);
    if (round.spans(Math.max(MIN_ROUND_NANOS, leastNanos))) {
      switch (state) {
        case PROBE -> endProbeRound(nowNanos);
        case DRAIN -> endDrainRound(nowNanos);
        case TRIAL -> endTrialRound(nowNanos);
      }
      if (changedAtNanos != nowNanos) {
        round.startNext();
      }
    }
  }

  private void endProbeRound(long nowNanos) {
    boolean losing = loss.add(round);
    delivered += (measuredBandwidth() - delivered) * ROUND_WEIGHT;
    boolean queued = delayAbove(minRttNanos) > QUEUED_NANOS;
    boolean rising = levelNanos != UNKNOWN && delayAbove(levelNanos) > QUEUED_NANOS;
    levelNanos = queued ? Math.min(levelNanos, round.latestRttNanos) : UNKNOWN;
    if (queued && (rising || losing)) {
      startDrain(measuredBandwidth(), nowNanos);
    } else if (queued && rate < maxRate && !round.appLimited) {
      // The probe was meant to find this. One round is not trusted with a deep cut, though.
      startDrain(Math.max(measuredBandwidth(), 0.8 * rate), nowNanos);
    } else if (losing) {
      double sendRate = Math.min(rate, round.deliveryRate() / round.deliveredShare());
      priorRate = rate;
      bandwidth = sendRate * loss.startTrial();
      enter(State.TRIAL, CRUISE_GAIN * bandwidth, nowNanos);
    } else if (rate < maxRate && !loss.isLossy()) {
      // A game that wants less than it may have is probing nothing, and need not go slowly.
      boolean policed = nowNanos - policedUntilNanos < 0;
      setRate(round.appLimited && !policed ? 2 * rate : probedRate());
    }
  }

  /** Adds to the surplus, but stays near what was delivered until that passes the bandwidth. */
  private double probedRate() {
    double times = (double) round.nanos() / (double) Math.max(GROWTH_NANOS, 3 * minRttNanos);
    double step = Math.min(rate / 2, surplus * Math.expm1(times));
    surplus += step;
    double lead = Math.max(PROBE_LEAD * delivered, delivered - bandwidth);
    return Math.max(rate, Math.min(rate + step, delivered + lead));
  }

  private void startDrain(double estimate, long nowNanos) {
    priorRate = rate;
    cuts = 0;
    delayFell = false;
    loss.forgetExcess();
    cut(estimate, nowNanos);
  }

  private void cut(double estimate, long nowNanos) {
    cuts++;
    bandwidth = Math.min(rate, estimate);
    double gain = 1 - (double) (round.latestRttNanos - minRttNanos) / Nanos.SECOND;
    enter(State.DRAIN, bandwidth * Math.max(MIN_DRAIN_GAIN, Math.min(DRAIN_GAIN, gain)), nowNanos);
  }

  private void endDrainRound(long nowNanos) {
    boolean first = levelNanos == UNKNOWN;
    boolean falling = !first && levelNanos - round.minRttNanos > round.nanos() / 20;
    levelNanos = round.minRttNanos;
    delayFell |= falling;
    if (delayAbove(minRttNanos) < DRAINED_NANOS) {
      probe(CRUISE_GAIN * bandwidth, nowNanos);
    } else if (first || falling) {
      // While a queue remains the bottleneck runs flat out, so every round measures it again.
      bandwidth = Math.max(bandwidth, Math.min(priorRate, measuredBandwidth()));
    } else if (cuts < MAX_CUTS) {
      cut(measuredBandwidth(), nowNanos);
    } else {
      minRttNanos = round.minRttNanos;
      minRttBytes = round.minRttBytes;
      probe(delayFell ? CRUISE_GAIN * bandwidth : priorRate, nowNanos);
    }
  }

  private void endTrialRound(long nowNanos) {
    if (!loss.addToTrial(round)) {
      return;
    }
    if (loss.endTrial()) {
      probe(rate, nowNanos);
      policedUntilNanos = nowNanos + POLICER_MEMORY_NANOS;
    } else {
      probe(priorRate, nowNanos);
    }
  }

  /** Returns the rate at which bytes passed the bottleneck, those lost at random included. */
  private double measuredBandwidth() {
    return round.deliveryRate() / Math.max(round.deliveredShare(), loss.toleratedShare());
  }

  /** Returns the round's delay beyond a level that jitter and its datagram's size leave over. */
  private double delayAbove(long rttNanos) {
    double sizeNanos =
        Math.max(0, round.minRttBytes - minRttBytes) * Nanos.SECOND / round.deliveryRate();
    return (double) (round.minRttNanos - rttNanos - jitter.allowanceNanos()) - sizeNanos;
  }

  private void probe(double bytesPerSecond, long nowNanos) {
    enter(State.PROBE, bytesPerSecond, nowNanos);
    delivered = rate;
    surplus = Math.min(rate / 20, FIRST_SURPLUS_TIMES_RATE / rate);
  }

  private void enter(State next, double bytesPerSecond, long nowNanos) {
    state = next;
    changedAtNanos = nowNanos;
    levelNanos = UNKNOWN;
    round.discard();
    setRate(bytesPerSecond);
  }

  private void setRate(double bytesPerSecond) {
    rate = Math.min(maxRate, Math.max(MIN_BYTES_PER_SECOND, bytesPerSecond));
  }
}
