package dev.replication.internal.packet;

/**
 * Remembers which packets were kept, and decides what each acknowledgement covers. A packet is
 * named in 16 to 32 acknowledgements, or until the peer is known to have the latest of them.
 */
final class ReceivedPackets {
  private static final int WORDS = 128;
  private static final int WINDOW = (WORDS - 1) * Long.SIZE;
  private static final int REPORTS_PER_GENERATION = 16;
  private static final long NONE = Long.MAX_VALUE;

  private final long[] kept = new long[WORDS];
  private long newest = -1;

  /** The largest number that wanted an acknowledgement; the peer times no others. */
  private long largest = -1;

  private long largestArrivedNanos;
  private boolean hasNews;
  private long reports;
  private long lowestOfThisGeneration = NONE;
  private long lowestOfLastGeneration = NONE;

  void add(long number, boolean wantsAck, long arrivedNanos) {
    if (number <= newest - WINDOW) {
      return;
    }
    long firstNewWord = Math.max((newest >> 6) + 1, (number >> 6) - WORDS + 1);
    for (long word = firstNewWord; word <= number >> 6; word++) {
      kept[(int) (word % WORDS)] = 0;
    }
    newest = Math.max(newest, number);
    kept[wordOf(number)] |= 1L << number;
    if (wantsAck) {
      hasNews = true;
      lowestOfThisGeneration = Math.min(lowestOfThisGeneration, number);
      if (number > largest) {
        largest = number;
        largestArrivedNanos = arrivedNanos;
      }
    }
  }

  boolean hasNews() {
    return hasNews;
  }

  /** Returns whether the peer may not know of some packet yet. */
  boolean hasUnconfirmed() {
    return Math.min(lowestOfThisGeneration, lowestOfLastGeneration) != NONE;
  }

  /** Fills in an acknowledgement. Something must be unconfirmed. */
  void describe(AckFrame ack, long nowNanos) {
    long lowest = Math.min(lowestOfThisGeneration, lowestOfLastGeneration);
    long floor = Math.max(lowest, newest - WINDOW + 1);
    ack.delayNanos = nowNanos - largestArrivedNanos;
    ack.clearRuns();
    if (largest < floor) {
      ack.addRun(largest, largest);
    }
    for (long high = largest; high >= floor && ack.runs() < AckFrame.MAX_RUNS; ) {
      long missing = searchDown(high, floor, false);
      ack.addRun(high, missing + 1);
      high = searchDown(missing, floor, true);
    }
  }

  /** Notes that what was described has been sent, and returns a token for {@link #confirm}. */
  long reported() {
    if (hasNews && ++reports % REPORTS_PER_GENERATION == 0) {
      lowestOfLastGeneration = lowestOfThisGeneration;
      lowestOfThisGeneration = NONE;
    }
    hasNews = false;
    return reports;
  }

  /** Notes that a report reached the peer. */
  void confirm(long report) {
    if (report == reports && !hasNews) {
      lowestOfThisGeneration = NONE;
      lowestOfLastGeneration = NONE;
    }
  }

  /** Returns the highest number up to {@code from} in the wanted state, or one below the floor. */
  private long searchDown(long from, long floor, boolean wantKept) {
    for (long number = from; number >= floor; number = (number & ~63L) - 1) {
      long word = wantKept ? kept[wordOf(number)] : ~kept[wordOf(number)];
      long atOrBelow = word << (63 - (number & 63));
      if (atOrBelow != 0) {
        return Math.max(floor - 1, number - Long.numberOfLeadingZeros(atOrBelow));
      }
    }
    return floor - 1;
  }

  private static int wordOf(long number) {
    return (int) (number >> 6) & (WORDS - 1);
  }
}
