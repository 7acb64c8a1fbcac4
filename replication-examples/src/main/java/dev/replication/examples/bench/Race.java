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
    return runInTeams(runners.stream().map(List::of).toList());
  }

  /**
   * Gives the turns to teams, whose members alternate tick by tick and so share the caches. Returns
   * the results of all members, in order.
   */
  static List<Measurement> runInTeams(List<List<Runner>> teams) {
    System.gc(); // What the set-up left behind is no part of a steady tick.
    while (!teams.get(0).get(0).isDone()) {
      for (List<Runner> team : teams) {
        for (int tick = 0; tick < TICKS_PER_TURN && !team.get(0).isDone(); tick++) {
          team.forEach(Runner::tick);
        }
      }
    }
    return teams.stream().flatMap(List::stream).map(Runner::finish).toList();
  }
}
