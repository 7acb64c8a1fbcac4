package dev.replication.examples.bench;

import java.util.Locale;

/** The table of figures, each beside the most or least that it must and should be. */
final class Report {
  private static final String ROW = "| %-62s | %9s | %6s | %6s | %-7s |%n";

  private final StringBuilder rows = new StringBuilder();

  /** Adds a figure that should be low. */
  void atMost(String name, double value, double must, double aim) {
    add(
        name,
        value,
        number(must),
        number(aim),
        value <= aim ? "aim" : value <= must ? "must" : "MISSED");
  }

  /** Adds a figure that should be high. */
  void atLeast(String name, double value, double must, double aim) {
    add(
        name,
        value,
        number(must),
        number(aim),
        value >= aim ? "aim" : value >= must ? "must" : "MISSED");
  }

  /** Adds a figure that has only an aim. */
  void aim(String name, double value, double aim) {
    add(name, value, "", number(aim), value <= aim ? "aim" : "short");
  }

  /** Adds a figure that has no target. */
  void note(String name, double value) {
    add(name, value, "", "", "");
  }

  boolean isEmpty() {
    return rows.isEmpty();
  }

  @Override
  public String toString() {
    return ROW.formatted("Figure", "Measured", "Must", "Aim", "Reached")
        + "|---|--:|--:|--:|---|"
        + System.lineSeparator()
        + rows;
  }

  private void add(String name, double value, String must, String aim, String reached) {
    rows.append(ROW.formatted(name, number(value), must, aim, reached));
  }

  static String number(double value) {
    int decimals =
        Math.abs(value) >= 100 || value == Math.rint(value) ? 0 : Math.abs(value) >= 10 ? 1 : 2;
    return String.format(Locale.ROOT, "%,." + decimals + "f", value);
  }
}
