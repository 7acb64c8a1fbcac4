package dev.replication.internal.host;

import dev.replication.NetCounter;
import java.util.List;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The threads that tick the matches, the most overdue first. Java cannot take a thread back from
 * code that hangs, so the pool grows by one for each that is held, and shrinks when it returns.
 */
final class MatchPool {
  private static final int MAX_SPARE_THREADS = 16;
  private static final long STALL_NANOS = 200_000_000;

  private final ScheduledThreadPoolExecutor executor;
  private final int threads;
  private final long periodNanos;
  private final AtomicInteger lastNumber = new AtomicInteger();

  MatchPool(int threads, long periodNanos) {
    this.threads = threads;
    this.periodNanos = periodNanos;
    executor = new ScheduledThreadPoolExecutor(threads, Worker::new, (task, closed) -> {});
    executor.setMaximumPoolSize(threads);
  }

  /** Ticks a match from now until it ends. */
  void run(HostedMatch match) {
    schedule(match, System.nanoTime());
  }

  /** Makes up for the threads that these matches hold. */
  void replaceStalled(List<HostedMatch> matches) {
    long stalled = matches.stream().filter(match -> match.tickAgeNanos() > STALL_NANOS).count();
    int size = threads + (int) Math.min(stalled, MAX_SPARE_THREADS);
    // The core size may never exceed the maximum, which is what ends a spare thread promptly.
    if (size > executor.getCorePoolSize()) {
      executor.setMaximumPoolSize(size);
      executor.setCorePoolSize(size);
    } else if (size < executor.getCorePoolSize()) {
      executor.setCorePoolSize(size);
      executor.setMaximumPoolSize(size);
    }
  }

  int maxThreads() {
    return threads + MAX_SPARE_THREADS;
  }

  boolean ownsThisThread() {
    return Thread.currentThread() instanceof Worker worker && worker.pool() == this;
  }

  void close() {
    executor.shutdown();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A tick reports its own failures.
  private void schedule(HostedMatch match, long dueNanos) {
    executor.schedule(
        () -> tick(match, dueNanos), dueNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
  }

  private void tick(HostedMatch match, long dueNanos) {
    if (match.tick()) {
      long lateNanos = System.nanoTime() - (dueNanos + periodNanos);
      if (lateNanos > 0) {
        match.counters.increment(NetCounter.MATCH_FRAMES_LATE);
      }
      // Lost time is not made up for, as a burst of frames would only delay the other matches.
      schedule(match, dueNanos + periodNanos + Math.max(0, lateNanos));
    }
  }

  /** A daemon, so that a match that hangs cannot keep the process from exiting. */
  private final class Worker extends Thread {
    Worker(Runnable task) {
      super(task, "replication-match-" + lastNumber.incrementAndGet());
      setDaemon(true);
    }

    MatchPool pool() {
      return MatchPool.this;
    }
  }
}
