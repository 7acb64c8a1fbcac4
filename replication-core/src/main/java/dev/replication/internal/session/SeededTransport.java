package dev.replication.internal.session;

import java.util.random.RandomGenerator;

/**
 * A simulated transport, whose drivers draw their keys from its seed so that a run repeats byte for
 * byte. No transport that reaches a real network may implement this.
 */
public interface SeededTransport {
  /** Returns a new generator, different from all that this network has returned before. */
  RandomGenerator newRandom();
}
