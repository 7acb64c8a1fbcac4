package dev.replication.examples.soak;

import java.time.Duration;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * How long frames are.
 *
 * @param uneven whether each is from a fifth to nearly twice the mean, with a long hitch at times
 */
record Pace(int hertz, boolean uneven) {
  static final Pace STEADY = new Pace(20, false);
  static final List<Integer> RATES = List.of(10, 20, 30, 60, 128, 240, 1_000);

  static Pace draw(RandomGenerator random) {
    return new Pace(RATES.get(random.nextInt(RATES.size())), random.nextBoolean());
  }

  Duration nextFrame(RandomGenerator random) {
    double share = !uneven ? 1 : random.nextInt(50) == 0 ? 8 : random.nextDouble(0.2, 1.8);
    return Duration.ofNanos((long) (share * 1e9 / hertz));
  }
}
