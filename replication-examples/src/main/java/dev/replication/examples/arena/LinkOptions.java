package dev.replication.examples.arena;

import dev.replication.testing.LinkConditions;
import java.time.Duration;
import picocli.CommandLine.Option;

/** The flags that make a good network bad, to see how the game copes. */
final class LinkOptions {
  @Option(names = "--latency", paramLabel = "MS", description = "Round trip to add.")
  int latencyMillis;

  @Option(names = "--jitter", paramLabel = "MS", description = "Random delay to add each way.")
  int jitterMillis;

  @Option(names = "--loss", paramLabel = "PERCENT", description = "Datagrams to lose each way.")
  double lossPercent;

  LinkOptions(int latencyMillis, double lossPercent) {
    this.latencyMillis = latencyMillis;
    this.lossPercent = lossPercent;
  }

  LinkConditions conditions() {
    CommandException.checkRange("--latency", latencyMillis, 0, 5000);
    CommandException.checkRange("--jitter", jitterMillis, 0, 5000);
    CommandException.checkRange("--loss", lossPercent, 0, 100);
    return LinkConditions.PERFECT
        .withLatency(Duration.ofMillis(latencyMillis).dividedBy(2))
        .withJitter(Duration.ofMillis(jitterMillis))
        .withLoss(lossPercent / 100);
  }
}
