package dev.replication.examples.physics;

import dev.replication.Quantize;

/**
 * One frame of a player's input on foot.
 *
 * @param heading the direction to walk in, in degrees
 * @param aim the direction to face, in degrees
 */
record Move(
    boolean walks,
    @Quantize(min = -180, max = 180, step = 1) double heading,
    @Quantize(min = -180, max = 180, step = 0.01) double aim,
    Action action) {

  enum Action {
    NONE,
    SHOOT,
    THROW
  }
}
