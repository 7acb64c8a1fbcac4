package dev.replication.examples.bench;

import java.util.List;

/** Runs several peers in turns, so that a slow spell of the machine hits them all alike. */
final class Race {
  /** Long enough for each peer to have the caches to itself, as it would in a server. */
  private static final int TICKS_PER_TURN = 50;

  private Race() {}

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
