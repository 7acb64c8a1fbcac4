package dev.replication.examples.arena;

import java.util.concurrent.locks.LockSupport;

/** Paces a loop that has no window. */
final class FrameClock {
  private final long startNanos = System.nanoTime();
  private long nextFrameNanos = startNanos;

  /** Sleeps until the next frame is due, and returns the seconds since this clock was made. */
  double awaitFrame() {
    long now = System.nanoTime();
    nextFrameNanos = Math.max(now, nextFrameNanos + Arena.FRAME.toNanos());
    LockSupport.parkNanos(nextFrameNanos - now);
    return (System.nanoTime() - startNanos) / 1e9;
  }
}
