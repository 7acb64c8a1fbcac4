package dev.replication.internal.packet;

/**
 * Tells the loss that sending too fast causes from random loss. Nothing in a single loss shows
 * which it is, so lasting loss is put to a trial: the sender slows down to what arrived, and the
 * loss either goes or stays. What stays is the path's random loss, and starts no further trial.
 */
final class LossModel {
  /** So much of what random loss would leave may go missing without a trial. */
  private static final double TOLERANCE = 0.11;

  /** Behind a known policer, loss is most likely the sender's own doing. */
  private static final double POLICED_TOLERANCE = 0.04;

  /** The excess of lost packets that starts a trial. */
  private static final double EXCESS_PACKETS = 12;

  /** One round gives only a share of that, as an outage is one bad round. */
  private static final int MIN_ROUNDS = 3;

  /** A trial lasts until this many packets would have been lost at the earlier rate. */
  private static final double TRIAL_LOSSES = 16;

  private static final double PACKETS_AVERAGED = 256;

  private double randomLoss;
  private double meanLoss;

  /** A cumulative sum (CUSUM) of the packets lost beyond the tolerance. */
  private double excess;

  private boolean lossy;
  private boolean policed;
  private double latestShare = 1;
  private double recentShare = 1;
  private double shareBeforeTrial;
  private double trialPackets;
  private double trialDelivered;

  /** Takes a round, and returns whether more than random loss has now gone on for long enough. */
  boolean add(Round round) {
    double share = round.deliveredShare();
    double missing = (double) round.packets() * (toleratedShare() - share);
    lossy = missing > 0;
    excess = Math.max(0, excess + Math.min(missing, EXCESS_PACKETS / MIN_ROUNDS));
    recentShare = Math.max(share, latestShare);
    latestShare = share;
    meanLoss += (1 - share - meanLoss) * Math.min(1, (double) round.packets() / PACKETS_AVERAGED);
    // Only a trial raises the estimate, or it would creep up with the rate.
    randomLoss = Math.max(0, Math.min(randomLoss, 1.5 * meanLoss));
    return excess >= EXCESS_PACKETS && recentShare < toleratedShare();
  }

  /** Returns whether the last round lost more than is tolerated. */
  boolean isLossy() {
    return lossy;
  }

  /** Returns the least share of the bytes that must arrive. */
  double toleratedShare() {
    double tolerance = policed ? Math.min(TOLERANCE, POLICED_TOLERANCE + randomLoss) : TOLERANCE;
    return (1 - randomLoss) * (1 - tolerance);
  }

  /** Starts a trial, and returns the share of the bytes that arrived lately. */
  double startTrial() {
    shareBeforeTrial = recentShare;
    trialPackets = 0;
    trialDelivered = 0;
    forgetExcess();
    return shareBeforeTrial;
  }

  /** Takes a round of the trial, and returns whether that is over. */
  boolean addToTrial(Round round) {
    trialPackets += (double) round.packets();
    trialDelivered += (double) round.packets() * round.deliveredShare();
    return trialPackets * (1 - shareBeforeTrial) >= TRIAL_LOSSES;
  }

  /** Learns the random loss from a trial, and returns whether the rest came from the rate. */
  boolean endTrial() {
    double share = Math.min(1, trialDelivered / trialPackets);
    // The geometric middle between no change and no loss.
    policed = share > Math.sqrt(shareBeforeTrial);
    randomLoss = 1 - (policed ? share : (share + shareBeforeTrial) / 2);
    meanLoss = randomLoss;
    return policed;
  }

  void forgetExcess() {
    excess = 0;
  }
}
