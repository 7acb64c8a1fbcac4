package dev.replication.internal.driver;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/**
 * Lets any thread take the figures between two ticks, so that ticks need not publish any.
 *
 * <p>Between ticks the game may spawn or kick while a reader is at work. That is harmless as long
 * as a reader only reads single numbers, and lists that change in ticks alone.
 */
final class StatsGate {
  /** A tick that is this old may be stuck, or may wait for something that the reader holds. */
  private static final long PATIENCE_NANOS = 100_000_000;

  private static final long NO_TICK = Long.MIN_VALUE;

  /** Fair, so that neither back-to-back ticks nor eager readers shut the other out. */
  private final ReentrantLock lock = new ReentrantLock(true);

  private final Supplier<DriverStats> figures;
  private volatile DriverStats latest = DriverStats.NONE;
  private volatile long tickBeganNanos = NO_TICK;

  /**
   * A reader gave up. The tick then takes the figures, or slow ticks would freeze them for good.
   */
  private volatile boolean missed;

  StatsGate(Supplier<DriverStats> figures) {
    this.figures = figures;
  }

  void tickBegins() {
    lock.lock();
    tickBeganNanos = System.nanoTime();
  }

  void tickEnded() {
    tickBeganNanos = NO_TICK;
    try {
      if (missed) {
        missed = false;
        latest = figures.get();
      }
    } finally {
      lock.unlock();
    }
  }

  /** Returns fresh figures, or during a long tick the last ones taken, with that tick's age. */
  DriverStats read() {
    while (!tryLock(PATIENCE_NANOS - tickAgeNanos())) {
      long ageNanos = tickAgeNanos();
      if (ageNanos >= PATIENCE_NANOS || Thread.currentThread().isInterrupted()) {
        missed = true;
        return latest.withFrameOf(ageNanos);
      }
    }
    try {
      DriverStats fresh = figures.get();
      latest = fresh;
      return fresh;
    } finally {
      lock.unlock();
    }
  }

  private long tickAgeNanos() {
    long began = tickBeganNanos;
    return began == NO_TICK ? 0 : System.nanoTime() - began;
  }

  private boolean tryLock(long nanos) {
    try {
      return lock.tryLock(nanos, TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return lock.tryLock();
    }
  }
}
