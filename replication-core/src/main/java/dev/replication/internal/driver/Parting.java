package dev.replication.internal.driver;

import dev.replication.internal.packet.PacketLink;
import dev.replication.internal.support.ErrorSink;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** The short wait before a goodbye, in which the last reliable calls reach the peer. */
public final class Parting {
  /** The longest wait. */
  public static final long MAX_NANOS = 2_000_000_000;

  private static final long PAUSE_NANOS = 2_000_000;
  private static final long LEAST_SILENCE_NANOS = 200_000_000;
  private static final int SILENT_ROUND_TRIPS = 4;

  private Parting() {}

  /**
   * Returns whether a thread that began to block at {@code sinceNanos} has reason to go on. A
   * silent peer is gone, or is ticked by this very thread.
   */
  public static boolean isAnswering(PacketLink link, long sinceNanos, long nowNanos) {
    long silentNanos = Math.min(nowNanos - sinceNanos, nowNanos - link.lastHeardNanos());
    return silentNanos < LEAST_SILENCE_NANOS + SILENT_ROUND_TRIPS * link.roundTripNanos();
  }

  /**
   * Repeats a round of receiving and sending until it returns true, or the wait is over. A clock
   * that stands still is simulated, and nothing could arrive however long this waited.
   */
  public static void block(LongSupplier clock, ErrorSink errors, BooleanSupplier round) {
    long startNanos = clock.getAsLong();
    try {
      for (long left = MAX_NANOS / PAUSE_NANOS; left > 0; left--) {
        LockSupport.parkNanos(PAUSE_NANOS);
        long waitedNanos = clock.getAsLong() - startNanos;
        if (waitedNanos == 0 || waitedNanos >= MAX_NANOS || round.getAsBoolean()) {
          return;
        }
      }
    } catch (RuntimeException error) {
      errors.report(null, "Transport.receive", error); // The close must go on.
    }
  }
}
