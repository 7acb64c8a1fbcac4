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
  /** A tick may be stuck, or may wait for something that the reader holds. */
  private static final long PATIENCE_MILLIS = 1_000;

  /** Fair, so that neither back-to-back ticks nor eager readers shut the other out. */
  private final ReentrantLock lock = new ReentrantLock(true);

  private volatile DriverStats latest = DriverStats.NONE;

  void tickBegins() {
    lock.lock();
  }

  void tickEnded() {
    lock.unlock();
  }

  /** Returns fresh figures, or the last ones taken if a tick will not end. */
  DriverStats read(Supplier<DriverStats> figures) {
    if (!awaitTurn()) {
      return latest;
    }
    try {
      DriverStats fresh = figures.get();
      latest = fresh;
      return fresh;
    } finally {
      lock.unlock();
    }
  }

  private boolean awaitTurn() {
    try {
      return lock.tryLock(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return lock.tryLock();
    }
  }
}
