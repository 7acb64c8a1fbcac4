package dev.replication.internal.channel;

import dev.replication.internal.state.SlotSet;
import java.util.Arrays;

/**
 * The slots of one payload as the server remembers them: the words of a {@link SlotSet} from the
 * first that has a member to the last, so that the two can be matched 64 slots at a time.
 */
final class SlotSpan {
  private long[] words = new long[4];
  private int firstIndex;
  private int count;

  /** Adds the slots of a word that lies above all so far. */
  void add(int index, long word) {
    firstIndex = count == 0 ? index : firstIndex;
    int place = index - firstIndex;
    if (place >= words.length) {
      words = Arrays.copyOf(words, place + place / 4 + 1);
    }
    while (count < place) {
      words[count++] = 0;
    }
    words[count++] = word;
  }

  void copyFrom(SlotSpan other) {
    if (words.length < other.count) {
      words = new long[other.words.length];
    }
    firstIndex = other.firstIndex;
    count = other.count;
    System.arraycopy(other.words, 0, words, 0, count);
  }

  void clear() {
    count = 0;
  }

  int firstIndex() {
    return firstIndex;
  }

  /** Returns one more than the index of the last word. */
  int indexLimit() {
    return firstIndex + count;
  }

  /** Returns the slots from {@code 64 * index} on, one for each bit. */
  long word(int index) {
    return Integer.compareUnsigned(index - firstIndex, count) < 0 ? words[index - firstIndex] : 0;
  }

  /** Returns the lowest slot, or {@link Integer#MAX_VALUE}. */
  int first() {
    return count == 0 ? Integer.MAX_VALUE : SlotSet.first(firstIndex, words[0]);
  }

  /** Returns the highest slot, or -1. */
  int last() {
    return count == 0 ? -1 : SlotSet.last(indexLimit() - 1, words[count - 1]);
  }
}
