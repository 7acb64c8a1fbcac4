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

  private long movedAt;
  private long stepTicks;
  private int misfits;
  private int rateX;
  private int rateY;
  private int rateZ;

  private final double[] runTravel = new double[AXES];
  private long runTicks;
  private int runSteps;
  private int wantedSteps = LEAST_RUN;

  long rate(int axis) {
    return axis == 0 ? rateX : axis == 1 ? rateY : rateZ;
  }

  /** Returns whether a velocity, in steps of the location a second, explains a step. */
  static boolean fits(double[] step, double[] velocity, double seconds) {
    return isMoving(velocity) && miss(step, velocity, seconds) <= miss(step, velocity, 0) / 2 + 2;
  }

  /** Takes a step that its velocity does not explain. */
  void moved(double[] step, double[] velocity, long ticks, long tick) {
    movedAt = tick;
    stepTicks = ticks;
    if (isMoving(velocity) && misfits < MISFITS_FORGIVEN) {
      misfits++;
      return;
    }

    if (runSteps == 0
        || miss(step, runTravel, (double) ticks / runTicks) > 1 + miss(step, velocity, 0) / 16) {
      startRun();
      // The least rate there is keeps a velocity that does not fit out of the prediction.
      setRate(isMoving(velocity) ? 1 : 0, 0, 0);
    }
    extendRun(step, ticks);
  }

  /** Forgets the rate and the run. */
  void stop() {
    misfits = 0;
    runSteps = 0;
    setRate(0, 0, 0);
  }

  /** Returns whether the actor has missed a step. */
  boolean isOverdue(long tick) {
    return tick - movedAt > stepTicks + 1;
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

  private void extendRun(double[] step, long ticks) {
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
        setRate((int) x, (int) y, (int) z);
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

  private void setRate(int x, int y, int z) {
    rateX = x;
    rateY = y;
    rateZ = z;
  }

  private static boolean isMoving(double[] velocity) {
    return velocity[0] != 0 || velocity[1] != 0 || velocity[2] != 0;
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
