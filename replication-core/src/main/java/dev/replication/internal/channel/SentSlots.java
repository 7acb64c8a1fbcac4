package dev.replication.internal.channel;

/**
 * A queue of payloads, each with its tick, its time and its slots as the words of a {@link
 * SlotSet}. They lie one after another in an array, and each is named by its position, which only
 * rises.
 */
final class SentSlots {
  private static final int NUMBER = 0;
  private static final int TICK = 1;
  private static final int MILLIS = 2;

  /** The index of its first word in the high half, and how many there are in the low. */
  private static final int SPAN = 3;

  private static final int WORDS = 4;

  /** In place of a number: the payload is no longer in flight. */
  static final long LANDED = -1;

  private static final int LEAST_CAPACITY = 32;
  private static final int MOST_IDLE_CAPACITY = 2_048;

  private long[] rows = new long[LEAST_CAPACITY];

  /** The position of the array's first element. */
  private long base;

  private long start;
  private long end;

  /** Returns the position that the next payload will have. */
  long end() {
    return end;
  }

  long next(long payload) {
    return payload + WORDS + (int) get(payload + SPAN);
  }

  long number(long payload) {
    return get(payload + NUMBER);
  }

  long tick(long payload) {
    return get(payload + TICK);
  }

  long timeMillis(long payload) {
    return get(payload + MILLIS);
  }

  int firstIndex(long payload) {
    return (int) (get(payload + SPAN) >>> 32);
  }

  /** Returns one more than the index of a payload's last word. */
  int indexLimit(long payload) {
    return firstIndex(payload) + (int) get(payload + SPAN);
  }

  /** Returns what {@link #word} needs to find a payload, valid until the next is added. */
  int origin(long payload) {
    return (int) (payload - base) + WORDS - firstIndex(payload);
  }

  /** Returns a payload's slots from {@code 64 * index} on. The index must be one of its own. */
  long word(int origin, int index) {
    return rows[origin + index];
  }

  /** Copies a payload's words to their indexes in an array. */
  void copyWords(long payload, long[] into) {
    int first = firstIndex(payload);
    System.arraycopy(rows, origin(payload) + first, into, first, indexLimit(payload) - first);
  }

  void markLanded(long payload) {
    set(payload + NUMBER, LANDED);
  }

  /** Appends a payload that holds the chosen slots from {@code first} to {@code last}, if any. */
  void add(long number, long tick, long timeMillis, Selection chosen, int first, int last) {
    int firstIndex = first >>> 6;
    int count = last < first ? 0 : (last >>> 6) + 1 - firstIndex;
    reserve(WORDS + count);
    set(end + NUMBER, number);
    set(end + TICK, tick);
    set(end + MILLIS, timeMillis);
    set(end + SPAN, ((long) firstIndex << 32) | count);
    end += WORDS;
    if (count > 0) {
      System.arraycopy(chosen.words, firstIndex, rows, (int) (end - base), count);
      set(end, get(end) & (-1L << first));
      end += count;
      set(end - 1, get(end - 1) & (-1L >>> ~last));
    }
  }

  void forgetBefore(long payload) {
    start = payload;
  }

  private void reserve(int more) {
    if (end - base + more <= rows.length) {
      return;
    }
    // Half stays free after each move, so that moving costs a constant for each word.
    int kept = (int) (end - start);
    int wanted = Math.max(LEAST_CAPACITY, 2 * (kept + more));
    boolean fits =
        wanted <= rows.length && (rows.length <= MOST_IDLE_CAPACITY || wanted > rows.length / 8);
    long[] target = fits ? rows : new long[wanted + wanted / 4];
    System.arraycopy(rows, (int) (start - base), target, 0, kept);
    rows = target;
    base = start;
  }

  private long get(long position) {
    return rows[(int) (position - base)];
  }

  private void set(long position, long value) {
    rows[(int) (position - base)] = value;
  }
}
