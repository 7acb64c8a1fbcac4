package dev.replication.internal.state;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class StateHistoryTest {
  private static final int COLUMNS = 5;

  /** States come as a client gets them: with gaps, repeats and stragglers. */
  @Property(tries = 200, seed = "1")
  void everyTickOfTheWindowReadsAsInAPlainMap(
      @ForAll long seed,
      @ForAll @IntRange(max = 100) int changePercent,
      @ForAll @IntRange(max = 40) int gapPercent) {
    Random random = new Random(seed);
    List<long[]> states = play(random, changePercent);
    StateHistory history = new StateHistory(COLUMNS);
    TreeMap<Long, long[]> recorded = new TreeMap<>();

    for (int now = 1; now < states.size(); now++) {
      int tick = random.nextInt(100) < gapPercent ? Math.max(1, now - random.nextInt(8)) : now;
      history.record(tick, states.get(tick));
      recorded.put((long) tick, states.get(tick));
      assertWindowMatches(history, recorded);
    }
  }

  private static void assertWindowMatches(
      StateHistory history, NavigableMap<Long, long[]> recorded) {
    long[] row = new long[COLUMNS];
    for (long tick = recorded.lastKey() + 1;
        tick > recorded.lastKey() - StateHistory.WINDOW_TICKS;
        tick--) {
      Long expected = recorded.floorKey(tick);
      long found = history.read(tick, row);
      if (expected == null
          ? found != 0
          : found != expected || !Arrays.equals(row, recorded.get(expected))) {
        throw new AssertionError(
            "Tick "
                + tick
                + " reads as "
                + found
                + " "
                + Arrays.toString(row)
                + ", not as "
                + expected);
      }
    }
  }

  private static List<long[]> play(Random random, int changePercent) {
    List<long[]> states = new ArrayList<>();
    long[] state = new long[COLUMNS];
    long step = 1;
    for (int tick = 0; tick < 200; tick++) {
      state = state.clone();
      if (random.nextInt(100) < changePercent) {
        step = random.nextInt(-3, 4);
        state[random.nextInt(COLUMNS)]++;
      }
      state[0] += step;
      states.add(state);
    }
    return states;
  }
}
