package dev.replication.internal.smooth;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The inputs of one actor that wait on the server. They run in order as soon as they are there, as
 * long as there is credit: real time not yet spent, which is what stops a fast client.
 *
 * <p>So a tick runs no input, or two, and the actor moves unevenly by the server's clock. It moves
 * evenly by the sum of its inputs' durations. That sum is kept as a second clock, which is eased so
 * that it stays just ahead of the server's. Other players draw by it, and get it as its
 * <em>lead</em>.
 */
final class InputQueue {
  /** How much time a client may make up for after a silence. */
  static final long MAX_CREDIT_NANOS = 250_000_000;

  /** How far the input clock may fall behind before it is set anew. */
  static final long MAX_LAG_NANOS = 100_000_000;

  /** A backlog beyond the credit up to this absorbs jitter. A longer one is cut. */
  static final long EASY_BACKLOG_NANOS = 120_000_000;

  /** A lead up to this absorbs jitter, and so is given up only slowly. */
  private static final long EASY_LEAD_NANOS = 60_000_000;

  /**
   * A client counts as silent unless its inputs cover at least one part in this many of the time.
   */
  private static final int LEAST_SHARE = 4;

  /** The least that an input costs, which bounds the steps per second. */
  private static final long MIN_COST_NANOS = 250_000;

  private static final int MAX_WAITING = 2048;

  /** Keeps one owner from using up the numbers that the next will need. */
  private static final long MAX_GAP = 1 << 24;

  private final TreeMap<Long, Input> waiting = new TreeMap<>();
  private long lastDone;
  private long oldestOffered;
  private long lostCount;
  private long backlogNanos;
  private long creditNanos;
  private long silentNanos;
  private long clockNanos = -2 * MAX_LAG_NANOS;
  private long nowNanos;
  private boolean started;

  /** Returns the number of the newest input that has run or never will. */
  long lastDone() {
    return lastDone;
  }

  /** Returns how many inputs will never run. */
  long lostCount() {
    return lostCount;
  }

  void add(InputCodec.Batch batch) {
    for (Input input : batch.inputs()) {
      if (input.number() > lastDone
          && input.number() - lastDone <= MAX_GAP
          && waiting.putIfAbsent(input.number(), input) == null) {
        oldestOffered = Math.max(oldestOffered, batch.oldestOffered());
        backlogNanos += cost(input);
      }
      if (waiting.size() > MAX_WAITING) {
        dropOldest();
      }
    }
  }

  /** Forgets what a former owner sent. */
  void clear() {
    waiting.clear();
    backlogNanos = 0;
    oldestOffered = 0;
  }

  /** Grants the time since the last call. Nothing is saved up before the first input. */
  void advance(long toNanos) {
    long elapsed = started ? toNanos - nowNanos : 0;
    started |= !waiting.isEmpty();
    if (toNanos != nowNanos) {
      creditNanos = Math.min(creditNanos, MAX_CREDIT_NANOS) + elapsed;
      silentNanos += elapsed;
    }
    nowNanos = toNanos;
    while (backlogNanos > creditNanos + elapsed + EASY_BACKLOG_NANOS && waiting.size() > 1) {
      dropOldest();
    }
  }

  /** Returns the next input that may run now, or null. One that is still offered is waited for. */
  @Nullable Input poll() {
    return creditNanos > 0
            && !waiting.isEmpty()
            && waiting.firstKey() <= Math.max(lastDone + 1, oldestOffered)
        ? spend(take())
        : null;
  }

  /** Returns the next input up to a number, on a little debt if need be; or null. */
  @Nullable Input pollUpTo(long number) {
    while (!waiting.isEmpty() && waiting.firstKey() <= number) {
      if (creditNanos > -EASY_BACKLOG_NANOS) {
        return spend(take());
      }
      dropOldest();
    }
    return null;
  }

  /** Returns the time, beyond what a client may still make up for, in which no input has run. */
  long takeIdleNanos() {
    long idleNanos = Math.max(0, silentNanos - MAX_CREDIT_NANOS);
    silentNanos -= idleNanos;
    return idleNanos;
  }

  /** Notes that the server has run an input of its own. */
  void breakSilence() {
    silentNanos = 0;
  }

  /** Returns how far the input clock is ahead of a time, or 0 if no inputs are coming. */
  long leadNanos(long serverNanos) {
    return clockNanos - serverNanos < -MAX_LAG_NANOS ? 0 : clockNanos - serverNanos;
  }

  private Input spend(Input input) {
    long nanos = input.micros() * 1_000L;
    creditNanos -= cost(input);
    silentNanos = Math.max(0, silentNanos - LEAST_SHARE * nanos);
    long lead = clockNanos + nanos - nowNanos;
    if (lead < -MAX_LAG_NANOS) {
      lead = 0;
    } else if (lead < 0) {
      lead += Math.min(-lead, nanos * 15 / 100);
    } else {
      lead -= Math.min(lead, lead > EASY_LEAD_NANOS ? nanos / 8 : nanos / 100);
    }
    clockNanos = nowNanos + Math.min(lead, MAX_CREDIT_NANOS);
    return input;
  }

  private void dropOldest() {
    take();
    lostCount++;
  }

  private Input take() {
    Map.Entry<Long, Input> first = waiting.pollFirstEntry();
    backlogNanos -= cost(first.getValue());
    lostCount += first.getKey() - lastDone - 1;
    lastDone = first.getKey();
    return first.getValue();
  }

  private static long cost(Input input) {
    return Math.max(MIN_COST_NANOS, input.micros() * 1_000L);
  }
}
