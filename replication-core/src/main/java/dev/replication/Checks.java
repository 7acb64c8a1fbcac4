package dev.replication;

import java.time.Duration;
import java.util.Objects;

/** The builders' checks, which name the setting. */
final class Checks {
  private static final Duration LONGEST = Duration.ofDays(36_500);

  private Checks() {}

  static int positive(String setting, int value) {
    if (value <= 0) {
      throw new IllegalArgumentException(setting + " must be above zero, but is " + value + ".");
    }
    return value;
  }

  static long positiveNanos(String setting, Duration value) {
    if (nanos(setting, value) == 0) {
      throw new IllegalArgumentException(setting + " must be above zero.");
    }
    return nanos(setting, value);
  }

  /** Treats anything beyond a century as a century, so that sums of times cannot overflow. */
  static long nanos(String setting, Duration value) {
    if (Objects.requireNonNull(value, setting).isNegative()) {
      throw new IllegalArgumentException(setting + " must not be negative, but is " + value + ".");
    }
    return (value.compareTo(LONGEST) > 0 ? LONGEST : value).toNanos();
  }
}
