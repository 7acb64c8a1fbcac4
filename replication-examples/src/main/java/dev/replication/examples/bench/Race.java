package dev.replication.examples.bench;

import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Runs several peers in turns, so that a slow spell of the machine hits them all alike. */
final class Race {
  /** Long enough for each peer to have the caches to itself, as it would in a server. */
  private static final int TICKS_PER_TURN = 50;

  private static final int HEATS = 3;

  private Race() {}

  /**
   * Runs several races after one that only settles the JIT, which recompiles much when a run
   * starts. Returns the one in which the first peer's time over the second's is the median.
   */
  static List<Measurement> medianOfHeats(Supplier<List<Runner>> field) {
    run(field.get());
    return Stream.generate(() -> run(field.get()))
        .limit(HEATS)
        .sorted(Comparator.comparingDouble(Race::ratio))
        .toList()
        .get(HEATS / 2);
  }

  /** Returns the first peer's median tick over the second's. */
  static double ratio(List<Measurement> results) {
    return results.get(0).medianMicros() / results.get(1).medianMicros();
  }

  static List<Measurement> run(List<Runner> runners) {
    System.gc(); // What the set-up left behind is no part of a steady tick.
    while (!runners.get(0).isDone()) {
      for (Runner runner : runners) {
        for (int tick = 0; tick < TICKS_PER_TURN && !runner.isDone(); tick++) {
          runner.tick();
        }
      }
    }
    return runners.stream().map(Runner::finish).toList();
  }
}
