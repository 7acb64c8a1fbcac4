package dev.replication.examples.soak;

import dev.replication.testing.LinkConditions;

/**
 * The path that one client has at the moment, on top of the weather.
 *
 * @param bytesPerSecond the rate of its bottleneck, or 0 if it has none
 * @param policed whether the bottleneck drops at once what it would otherwise queue
 */
record Route(int detourMillis, int bytesPerSecond, boolean policed) {
  static final Route OPEN = new Route(0, 0, false);

  static Route of(int shape, int choice) {
    int detourMillis = shape % 2 == 0 ? 0 : choice % 300;
    int bytesPerSecond = shape / 2 % 3 == 0 ? 0 : 5_000 + 150 * choice;
    return new Route(detourMillis, bytesPerSecond, shape / 2 % 3 == 2);
  }

  LinkConditions under(LinkConditions weather) {
    if (bytesPerSecond == 0) {
      return weather;
    }
    return policed
        ? weather.withPolicer(bytesPerSecond, bytesPerSecond / 4)
        : weather.withBandwidth(bytesPerSecond);
  }
}
