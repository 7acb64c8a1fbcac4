package dev.replication.internal.packet;

/**
 * Decides the fate of sent packets.
 *
 * <p>A packet is lost when one sent three later is acknowledged; or when any later one is and it is
 * 9/8 of a round trip old; or, failing any news, after three timeouts. Lost packets are remembered
 * for a while, because a late acknowledgement still measures the path, spares lane data a resend,
 * and shows how much reordering to allow for.
 */
final class LossDetector {
  static final int MAX_IN_FLIGHT = 4_096;

  private static final int OVERTAKEN_BY = 3;
  private static final int TIMEOUTS_UNTIL_LOST = 3;
  private static final int MAX_HONEST_LATE_ACKS = 8;
  private static final long REMEMBER_LOST_NANOS = 10 * Nanos.SECOND;
  private static final double LOSS_WEIGHT = 1.0 / 64;

  /** Takes the verdicts. */
  interface Outcomes {
    /** Called once at most; {@code late} says that the packet was reported lost before. */
    void acknowledged(SentPacket packet, boolean late);

    void lost(SentPacket packet);

    void roundTrip(long rttNanos, long arrivedNanos);
  }

  private final RoundTrip roundTrip;
  private final CongestionControl congestion;
  private final Outcomes outcomes;
  private final SentQueue inFlight = new SentQueue();
  private final SentQueue givenUp = new SentQueue();

  /** Where a packet is unpacked to be judged. */
  private final SentPacket judged;

  // The ends of those given up, which are seldom of interest.
  private long newestGivenUp = -1;
  private long oldestGivenUpNanos;

  /** Packets up to this one went by an earlier path, and do not measure the present one. */
  private long lastOrdinalOfOldPath = -1;

  private long totalBytes;
  private long lastSentOrdinal = -1;
  private long lastAcknowledgedOrdinal = -1;
  private long unansweredSinceNanos;

  /** Extra patience for overtaken packets. Zero on a path that keeps order. */
  private long reorderNanos;

  private double lossRatio;

  /** How many acknowledgements in a row have claimed more delay than is credible. */
  private long lateAcks;

  LossDetector(
      RoundTrip roundTrip, CongestionControl congestion, Outcomes outcomes, Workbench workbench) {
    judged = workbench.judged;
    this.roundTrip = roundTrip;
    this.congestion = congestion;
    this.outcomes = outcomes;
  }

  /** Starts following a packet, whose ordinal and total it fills in. */
  void track(SentPacket packet) {
    if (lastSentOrdinal == lastAcknowledgedOrdinal) {
      unansweredSinceNanos = packet.sentNanos;
    }
    packet.ordinal = ++lastSentOrdinal;
    totalBytes += packet.datagramBytes;
    packet.totalBytes = totalBytes;
    inFlight.addLast(packet);
  }

  /** Corrects the time at which the packets of the last flush left. */
  void departed(long flushNanos, long departedNanos) {
    for (int i = inFlight.size() - 1; i >= 0 && inFlight.sentNanos(i) == flushNanos; i--) {
      inFlight.setSentNanos(i, departedNanos);
    }
  }

  /** Starts afresh on a new path (RFC 9000, 9.4). */
  void pathChanged(long nowNanos) {
    lastOrdinalOfOldPath = lastSentOrdinal;
    reorderNanos = 0;
    roundTrip.reset();
    congestion.reset(nowNanos);
  }

  int roomInFlight() {
    return MAX_IN_FLIGHT - inFlight.size();
  }

  double lossRatio() {
    return lossRatio;
  }

  /** Returns whether the latest packets should have been answered by now. */
  boolean isOverdue(long nowNanos) {
    return lastSentOrdinal > lastAcknowledgedOrdinal
        && nowNanos - unansweredSinceNanos > roundTrip.timeoutNanos();
  }

  void apply(AckFrame ack, long arrivedNanos) {
    if (newestGivenUp >= ack.smallest()) {
      applyLate(ack, arrivedNanos);
    }
    for (int i = 0; i < inFlight.size(); i++) {
      if (inFlight.number(i) > ack.largest()) {
        if (lastSentOrdinal - (inFlight.size() - 1 - i) == lastAcknowledgedOrdinal + 1) {
          unansweredSinceNanos = inFlight.sentNanos(i);
        }
        break;
      }
      acknowledgeIfNamed(inFlight, i, ack, arrivedNanos);
    }
  }

  private void applyLate(AckFrame ack, long arrivedNanos) {
    int first = givenUp.size();
    while (first > 0 && givenUp.number(first - 1) >= ack.smallest()) {
      first--;
    }
    for (int i = first; i < givenUp.size() && givenUp.number(i) <= ack.largest(); i++) {
      acknowledgeIfNamed(givenUp, i, ack, arrivedNanos);
    }
  }

  private void acknowledgeIfNamed(SentQueue queue, int index, AckFrame ack, long nowNanos) {
    if (queue.isAcknowledged(index) || !ack.contains(queue.number(index))) {
      return;
    }
    queue.markAcknowledged(index);
    SentPacket packet = queue.read(index, judged);
    boolean late = queue != inFlight;
    congestion.onAcknowledged(packet.datagramBytes);
    if (packet.number == ack.largest()
        && packet.ordinal > Math.max(lastAcknowledgedOrdinal, lastOrdinalOfOldPath)) {
      sample(packet, ack, nowNanos);
    }
    lastAcknowledgedOrdinal = Math.max(lastAcknowledgedOrdinal, packet.ordinal);
    lossRatio = Math.max(0, lossRatio - (late ? LOSS_WEIGHT : lossRatio * LOSS_WEIGHT));
    if (late && packet.overtaken) {
      long lateness = nowNanos - packet.sentNanos - roundTrip.smoothedNanos();
      long wanted = Math.max(lateness, roundTrip.smoothedNanos() / 4) * 5 / 4 + Nanos.MILLISECOND;
      reorderNanos = Math.max(reorderNanos, Math.min(wanted, 2 * roundTrip.timeoutNanos()));
    }
    outcomes.acknowledged(packet, late);
  }

  /** Measures a round trip, less as much of the ack delay as is credible (RFC 9002, 5.3). */
  private void sample(SentPacket packet, AckFrame ack, long nowNanos) {
    long elapsedNanos = Math.max(0, nowNanos - packet.sentNanos);
    long delayNanos = ack.delayNanos > elapsedNanos ? 0 : ack.delayNanos;
    // The peer knows its own flush interval only after a while, so the first claim has no bound.
    long maxDelayNanos = roundTrip.isMeasured() ? ack.maxDelayNanos() : delayNanos;
    long rttNanos = elapsedNanos - Math.min(delayNanos, maxDelayNanos);
    // A repeated acknowledgement is honestly late. That would spoil a mean, but not a minimum.
    lateAcks = delayNanos > maxDelayNanos ? lateAcks + 1 : 0;
    if (lateAcks == 0 || lateAcks > MAX_HONEST_LATE_ACKS) {
      roundTrip.add(elapsedNanos, lateAcks == 0 ? delayNanos : 0, ack.flushIntervalNanos);
    }
    congestion.onSample(packet, rttNanos, nowNanos);
    outcomes.roundTrip(rttNanos, nowNanos);
  }

  void detectLosses(long nowNanos) {
    while (inFlight.size() > 0) {
      if (inFlight.isAcknowledged(0)) {
        inFlight.removeFirst();
      } else if (isLost(inFlight.read(0, judged), nowNanos)) {
        inFlight.removeFirst();
        giveUp(judged);
      } else {
        break;
      }
    }
    while (newestGivenUp >= 0 && nowNanos - oldestGivenUpNanos > rememberNanos()) {
      forgetOldest();
    }
  }

  private void forgetOldest() {
    givenUp.removeFirst();
    if (givenUp.size() == 0) {
      newestGivenUp = -1;
    } else {
      oldestGivenUpNanos = givenUp.sentNanos(0);
    }
  }

  private long rememberNanos() {
    return REMEMBER_LOST_NANOS + TIMEOUTS_UNTIL_LOST * roundTrip.timeoutNanos();
  }

  private boolean isLost(SentPacket packet, long nowNanos) {
    long ageNanos = nowNanos - packet.sentNanos;
    long overtakenBy = lastAcknowledgedOrdinal - packet.ordinal;
    return (overtakenBy >= OVERTAKEN_BY && reorderNanos == 0)
        || (overtakenBy > 0 && ageNanos > roundTrip.cautiousNanos() * 9 / 8 + reorderNanos)
        || ageNanos > TIMEOUTS_UNTIL_LOST * roundTrip.timeoutNanos()
        || inFlight.size() > 2 * MAX_IN_FLIGHT;
  }

  private void giveUp(SentPacket packet) {
    packet.overtaken = packet.ordinal < lastAcknowledgedOrdinal;
    if (givenUp.size() == MAX_IN_FLIGHT) {
      forgetOldest();
    }
    givenUp.addLast(packet);
    newestGivenUp = packet.number;
    oldestGivenUpNanos = givenUp.sentNanos(0);
    lossRatio += (1 - lossRatio) * LOSS_WEIGHT;
    // Patience wears off with each loss, or one reordering would slow recovery for good.
    reorderNanos = reorderNanos < Nanos.MILLISECOND ? 0 : reorderNanos - reorderNanos / 128;
    outcomes.lost(packet);
  }
}
