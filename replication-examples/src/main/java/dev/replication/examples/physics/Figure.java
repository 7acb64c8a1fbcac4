package dev.replication.examples.physics;

/**
 * One measurement of a scene.
 *
 * @param must the bound in words
 */
record Figure(String name, double value, String must, boolean holds) {
  static Figure atMost(String name, double value, int bound) {
    return new Figure(name, value, bound == 0 ? "0" : "at most " + bound, value <= bound);
  }

  static Figure atLeast(String name, double value, int bound) {
    return new Figure(name, value, "at least " + bound, value >= bound);
  }

  static Figure under(String name, double value, int bound) {
    return new Figure(name, value, "under " + bound, value < bound);
  }
}
