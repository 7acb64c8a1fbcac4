package dev.replication;

import static java.nio.charset.StandardCharsets.UTF_8;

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

  static String text(String name, String value, int maxBytes) {
    byte[] utf8 = Objects.requireNonNull(value, name).getBytes(UTF_8);
    if (utf8.length == 0 || utf8.length > maxBytes) {
      throw new IllegalArgumentException(
          name + " must have 1 to " + maxBytes + " bytes of UTF-8, but has " + utf8.length + ".");
    }
    // Two names that differ only there would become one.
    if (!new String(utf8, UTF_8).equals(value)) {
      throw new IllegalArgumentException(name + " has half of a surrogate pair. Pass whole text.");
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
