package dev.replication.examples.soak;

import dev.replication.testing.LinkConditions;
import java.time.Duration;
import java.util.random.RandomGenerator;

/** What a seed does to the network. */
record Weather(double loss, double duplication, int latencyMillis, int jitterMillis) {
  static Weather draw(RandomGenerator random) {
    return new Weather(
        random.nextInt(31) / 100.0,
        random.nextInt(51) / 100.0,
        random.nextInt(150),
        random.nextInt(200));
  }

  /** Jitter beyond a frame is what reorders datagrams. */
  LinkConditions conditions() {
    return LinkConditions.PERFECT
        .withLoss(loss)
        .withDuplication(duplication)
        .withLatency(Duration.ofMillis(latencyMillis))
        .withJitter(Duration.ofMillis(jitterMillis));
  }
}
