package dev.replication.internal.smooth;

import dev.replication.NetCounter;
import dev.replication.internal.support.Counters;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The inputs of one actor that wait on the server. Two allowances release them. The credit is real
 * time not yet spent, and is what stops a fast client. The pace spreads a burst over several ticks,
 * so that others see steady movement however unevenly inputs arrive.
 */
final class InputQueue {
  /** How much time a client may make up for after a silence. */
  private static final long MAX_CREDIT_NANOS = 250_000_000;

  /** A backlog up to this absorbs jitter. A longer one is hurried, or cut if there is no credit. */
  private static final long EASY_BACKLOG_NANOS = 120_000_000;

  /** The least that an input costs, which bounds the steps per second. */
  private static final long MIN_COST_NANOS = 250_000;

  private static final int MAX_WAITING = 2048;

  /** Keeps one owner from using up the numbers that the next will need. */
  private static final long MAX_GAP = 1 << 24;

  private final Counters counters;
  private final ArrayDeque<Input> waiting = new ArrayDeque<>();
  private long lastQueued;
  private long lastDone;
  private long backlogNanos;
  private long creditNanos;
  private long paceNanos;
  private long lastNanos;
  private boolean started;

  InputQueue(Counters counters) {
    this.counters = counters;
  }

  /** Returns the number of the newest input that has run or never will. */
  long lastDone() {
    return lastDone;
  }

  void add(List<Input> inputs) {
    for (Input input : inputs) {
      if (input.number() > lastQueued && input.number() - lastQueued <= MAX_GAP) {
        counters.add(NetCounter.INPUTS_DROPPED, input.number() - lastQueued - 1);
        lastQueued = input.number();
        waiting.add(input);
        backlogNanos += cost(input);
        if (waiting.size() > MAX_WAITING) {
          dropOldest();
        }
      }
    }
  }

  /** Forgets what a former owner sent. */
  void clear() {
    waiting.clear();
    backlogNanos = 0;
    lastQueued = lastDone;
  }

  /** Grants the time since the last call. Nothing is saved up before the first input. */
  void advance(long nowNanos) {
    long elapsed = started ? nowNanos - lastNanos : 0;
    started |= !waiting.isEmpty();
    lastNanos = nowNanos;
    creditNanos = Math.min(creditNanos, MAX_CREDIT_NANOS) + elapsed;
    while (backlogNanos > creditNanos + elapsed + EASY_BACKLOG_NANOS && waiting.size() > 1) {
      dropOldest();
    }
    long hurry = backlogNanos > elapsed + EASY_BACKLOG_NANOS ? elapsed / 4 : elapsed / 50;
    paceNanos = Math.min(paceNanos, 0) + elapsed + hurry;
  }

  /** Returns the next input that may run now, or null. */
  @Nullable Input poll() {
    if (waiting.isEmpty() || creditNanos <= 0 || paceNanos <= 0) {
      return null;
    }
    Input input = take();
    creditNanos -= cost(input);
    paceNanos -= cost(input);
    return input;
  }

  private void dropOldest() {
    take();
    counters.increment(NetCounter.INPUTS_DROPPED);
  }

  private Input take() {
    Input input = waiting.remove();
    backlogNanos -= cost(input);
    lastDone = input.number();
    return input;
  }

  private static long cost(Input input) {
    return Math.max(MIN_COST_NANOS, input.micros() * 1_000L);
  }
}
