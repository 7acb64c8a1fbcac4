package dev.replication.internal.session;

/** Remembers which of the latest packet numbers have been received. */
final class ReplayWindow {
  static final int SIZE = 2_048;

  private final long[] seenBits = new long[SIZE / Long.SIZE];
  private long newest = -1;

  /** Returns the highest number received, or -1. */
  long newest() {
    return newest;
  }

  /** Returns whether the number is certainly not one that was received before. */
  boolean isFresh(long number) {
    if (number > newest) {
      return true;
    }
    return number >= 0 && newest - number < SIZE && (seenBits[word(number)] & 1L << number) == 0;
  }

  /** Records a fresh number. Only an authentic packet may move the window. */
  void mark(long number) {
    for (long skipped = Math.max(newest + 1, number - SIZE); skipped < number; skipped++) {
      seenBits[word(skipped)] &= ~(1L << skipped);
    }
    seenBits[word(number)] |= 1L << number;
    newest = Math.max(newest, number);
  }

  private static int word(long number) {
    return (int) (number % SIZE) / Long.SIZE;
  }
}
