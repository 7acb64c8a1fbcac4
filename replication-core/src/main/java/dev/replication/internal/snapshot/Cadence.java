package dev.replication.internal.snapshot;

import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.NetworkObjectList;
import java.util.Arrays;

/**
 * When each actor's update frequency next allows a compare. An actor keeps its own beat, so that
 * its rate is right at any tick rate and actors of one frequency fall on different ticks.
 */
final class Cadence {
  private static final double NANOS_PER_SECOND = 1e9;
  private static final double IDLE_NANOS_BEFORE_SLOWING = 2e9;
  private static final double SLOWING_NANOS = 5e9;
  private static final double LONGEST_PERIOD_NANOS = 1e18;

  /** Multiples of this, less their whole part, spread evenly however many are taken. */
  private static final double GOLDEN_RATIO = 0.6180339887498949;

  /** Stands for an actor that has no beat, and is in the past so that it is always due. */
  private static final long NO_BEAT = -1;

  private long[] nextBeat = new long[0];
  private long[] changedAt = new long[0];

  void forget(int index) {
    if (index < nextBeat.length) {
      nextBeat[index] = NO_BEAT;
    }
  }

  /** Returns when an actor that is known to have changed may be compared. */
  long allowedAt(ActorState actor, long nowNanos) {
    int index = actor.index();
    long beat = index < nextBeat.length ? nextBeat[index] : NO_BEAT;
    boolean slowed = beat - nowNanos > period(actor.settings().frequency());
    return slowed ? nowNanos : beat;
  }

  /** Moves an actor's beat past now, and returns it. */
  long advance(ActorState actor, boolean changed, long nowNanos) {
    int index = actor.index();
    makeRoom(index);
    long beat = nextBeat[index];
    if (changed || beat == NO_BEAT) {
      changedAt[index] = nowNanos;
    }
    long usual = period(actor.settings().frequency());
    long slowest = period(actor.settings().minFrequency());
    double slowing = (nowNanos - changedAt[index] - IDLE_NANOS_BEFORE_SLOWING) / SLOWING_NANOS;
    if (slowing <= 0 || slowing >= 1 || usual == slowest) {
      nextBeat[index] = beatAfter(nowNanos, slowing <= 0 ? usual : slowest, index);
    } else {
      long latest = nowNanos + usual + (long) ((slowest - usual) * slowing);
      nextBeat[index] = beat > nowNanos ? Math.min(beat, latest) : latest;
    }
    return nextBeat[index];
  }

  private static long beatAfter(long nowNanos, long period, int index) {
    long phase = (long) (period * (index * GOLDEN_RATIO % 1));
    return period == 0 ? nowNanos : nowNanos + period - Math.floorMod(nowNanos - phase, period);
  }

  private static long period(double hertz) {
    return (long) Math.min(NANOS_PER_SECOND / hertz, LONGEST_PERIOD_NANOS);
  }

  private void makeRoom(int index) {
    int known = nextBeat.length;
    if (index >= known) {
      nextBeat = Arrays.copyOf(nextBeat, NetworkObjectList.capacityFor(index));
      changedAt = Arrays.copyOf(changedAt, nextBeat.length);
      Arrays.fill(nextBeat, known, nextBeat.length, NO_BEAT);
    }
  }
}
