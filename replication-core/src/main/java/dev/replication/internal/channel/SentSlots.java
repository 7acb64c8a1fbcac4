package dev.replication.internal.channel;

/**
 * A queue of payloads, each with its tick, its time and its slots as the words of a {@link
 * SlotSet}. They lie one after another in a ring, and each is named by its position, which only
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

  private long[] ring = new long[LEAST_CAPACITY];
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

  /** Returns a payload's slots from {@code 64 * index} on, one for each bit. */
  long word(long payload, int index) {
    int place = index - firstIndex(payload);
    return place >= 0 && place < (int) get(payload + SPAN) ? get(payload + WORDS + place) : 0;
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
    for (int i = 0; i < count; i++) {
      set(end + i, chosen.word(firstIndex + i));
    }
    if (count > 0) {
      set(end, get(end) & (-1L << first));
      end += count;
      set(end - 1, get(end - 1) & (-1L >>> ~last));
    }
  }

  void forgetBefore(long payload) {
    start = payload;
  }

  private void reserve(int more) {
    int needed = (int) (end - start) + more;
    if (needed > ring.length || (ring.length > MOST_IDLE_CAPACITY && needed < ring.length / 16)) {
      long[] resized = new long[Math.max(LEAST_CAPACITY, 2 * Integer.highestOneBit(needed))];
      for (long position = start; position < end; position++) {
        resized[(int) position & (resized.length - 1)] = get(position);
      }
      ring = resized;
    }
  }

  private long get(long position) {
    return ring[(int) position & (ring.length - 1)];
  }

  private void set(long position, long value) {
    ring[(int) position & (ring.length - 1)] = value;
  }
}
