package dev.replication.internal.snapshot;

import dev.replication.internal.world.StateLayout;
import java.util.Arrays;

/**
 * The hidden rate of a mover: how fast it goes, where its velocity does not say.
 *
 * <p>A location is sent as its error from "the baseline, moved on at the mean of the old and the
 * new rate". The rate is the velocity unless the hidden one is not zero. That counts by ticks and
 * not by time, as a game with a fixed step does, however late its flushes come. It costs about as
 * much to send as a location does, so it pays only if it lasts. It is therefore the mean over a run
 * of steps that agree, and the run must be longer for an actor whose last rates were soon out of
 * date. An actor that curves without a velocity gets none, and costs its plain difference.
 */
final class Pace {
  private static final int AXES = StateLayout.AXES;
  private static final int LEAST_RUN = 1;
  private static final int MOST_RUN = 32;

  /** A rate that lasts this many steps has paid for itself. */
  private static final int PAYING_STEPS = 6;

  /** A landing or a bump makes a velocity wrong for a step or two, which is cheaper to bear. */
  private static final int MISFITS_FORGIVEN = 4;

  /** A better mean is worth sending if it differs by this many parts. */
  private static final int LEAST_CORRECTION = 2;

  private static final long LONGEST_STEP_MICROS = 1_000_000;

  long changedAt;
  private long movedAt;
  private long movedAtMicros;
  private int stepTicks;
  private int misfits;
  private int rateX;
  private int rateY;
  private int rateZ;

  private final double[] runTravel = new double[AXES];
  private long runTicks;
  private int runSteps;
  private int wantedSteps = LEAST_RUN;

  Pace(long nowMicros, long tick) {
    movedAt = tick;
    movedAtMicros = nowMicros;
  }

  long rate(int axis) {
    return axis == 0 ? rateX : axis == 1 ? rateY : rateZ;
  }

  boolean hasRate() {
    return (rateX | rateY | rateZ) != 0;
  }

  /** Takes a step of the location, and the velocity in steps of the location a second. */
  void moved(double[] step, double[] velocity, long nowMicros, long tick) {
    long micros = nowMicros - movedAtMicros;
    long ticks = tick - movedAt;
    if (ticks == 0) {
      return;
    }
    movedAt = tick;
    movedAtMicros = nowMicros;
    stepTicks = (int) Math.min(ticks, FrameLog.WINDOW_TICKS);
    double seconds = micros * 1e-6;
    double length = miss(step, velocity, 0);
    boolean hasVelocity = velocity[0] != 0 || velocity[1] != 0 || velocity[2] != 0;
    boolean fits = hasVelocity && miss(step, velocity, seconds) <= length / 2 + 2;
    misfits = fits ? 0 : Math.min(MISFITS_FORGIVEN, misfits + 1);
    if (micros > LONGEST_STEP_MICROS || (hasVelocity && misfits < MISFITS_FORGIVEN)) {
      stop(tick);
      return;
    }
    if (runSteps == 0 || miss(step, runTravel, (double) ticks / runTicks) > 1 + length / 16) {
      startRun();
      // The least rate there is keeps a velocity that does not fit out of the prediction.
      setRate(hasVelocity ? 1 : 0, 0, 0, tick);
    }
    extendRun(step, ticks, tick);
  }

  /** Forgets the rate of an actor that has missed a step, so that no newcomer learns it. */
  void stopIfOverdue(long tick) {
    if (tick - movedAt > stepTicks + 1) {
      stop(tick);
    }
  }

  private void stop(long tick) {
    runSteps = 0;
    setRate(0, 0, 0, tick);
  }

  private void startRun() {
    if (runSteps >= wantedSteps) {
      boolean paid = runSteps >= wantedSteps + PAYING_STEPS;
      wantedSteps = paid ? LEAST_RUN : Math.min(MOST_RUN, 2 * wantedSteps);
    }
    Arrays.fill(runTravel, 0);
    runTicks = 0;
    runSteps = 0;
  }

  private void extendRun(double[] step, long ticks, long tick) {
    for (int axis = 0; axis < AXES; axis++) {
      runTravel[axis] += step[axis];
    }
    runTicks += ticks;
    runSteps = Math.max(runSteps, runSteps + 1);
    if (runSteps >= wantedSteps && (runSteps == wantedSteps || isRefined(runSteps))) {
      long x = mean(0);
      long y = mean(1);
      long z = mean(2);
      long correction = Math.abs(x - rateX) + Math.abs(y - rateY) + Math.abs(z - rateZ);
      if (correction >= LEAST_CORRECTION) {
        setRate((int) x, (int) y, (int) z, tick);
      }
    }
  }

  /** A mean is looked at again after 8, 64, 512 and so on steps, as it gets more exact. */
  private static boolean isRefined(int steps) {
    return Integer.bitCount(steps) == 1 && Integer.numberOfTrailingZeros(steps) % 3 == 0;
  }

  private long mean(int axis) {
    return Motion.usableRate(Math.round(runTravel[axis] * Motion.RATE_PARTS / runTicks));
  }

  private void setRate(int x, int y, int z, long tick) {
    if (x != rateX || y != rateY || z != rateZ) {
      rateX = x;
      rateY = y;
      rateZ = z;
      changedAt = tick;
    }
  }

  /** Returns by how much a multiple of a vector misses a step, on the worst axis. */
  private static double miss(double[] step, double[] vector, double times) {
    double worst = 0;
    for (int axis = 0; axis < AXES; axis++) {
      double miss = Math.abs(step[axis] - vector[axis] * times);
      worst = miss > worst ? miss : worst;
    }
    return worst;
  }
}
