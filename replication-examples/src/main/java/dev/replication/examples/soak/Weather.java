package dev.replication.examples.soak;

import dev.replication.testing.LinkConditions;
import java.time.Duration;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * What a seed does to the network.
 *
 * @param farMillis the latency that is added for every other seat
 */
record Weather(
    double loss, double duplication, int latencyMillis, int jitterMillis, int farMillis) {
  static final Weather PERFECT = new Weather(0, 0, 0, 0, 0);

  /** The last two make round trips of more than two seconds. */
  static final List<Integer> FAR_MILLIS = List.of(0, 0, 0, 40, 250, 900, 1_050, 1_400);

  static Weather draw(RandomGenerator random) {
    int farMillis = FAR_MILLIS.get(random.nextInt(FAR_MILLIS.size()));
    // Only a calm network lets deltas build on each other for long.
    return random.nextInt(4) == 0
        ? new Weather(random.nextInt(3) / 100.0, 0, random.nextInt(100), 0, farMillis)
        : new Weather(
            random.nextInt(31) / 100.0,
            random.nextInt(51) / 100.0,
            random.nextInt(150),
            random.nextInt(200),
            farMillis);
  }

  /** Jitter beyond a frame is what reorders datagrams. */
  LinkConditions conditionsAt(int seat, int detourMillis) {
    return LinkConditions.PERFECT
        .withLoss(loss)
        .withDuplication(duplication)
        .withLatency(Duration.ofMillis(latencyMillis + seat % 2 * farMillis + detourMillis))
        .withJitter(Duration.ofMillis(jitterMillis));
  }
}
