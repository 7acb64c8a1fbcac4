package dev.replication.examples.bench;

import java.util.Locale;

/** The figures, as a Markdown table. */
final class Report {
  private final StringBuilder rows = new StringBuilder();

  void add(String figure, double ours) {
    rows.append("| %s | %s | |%n".formatted(figure, number(ours)));
  }

  void add(String figure, double ours, double kryos) {
    rows.append("| %s | %s | %s |%n".formatted(figure, number(ours), number(kryos)));
  }

  @Override
  public String toString() {
    return "| Figure | This library | Kryo |%n|---|--:|--:|%n%s".formatted(rows);
  }

  /** Writes a number with about three digits. */
  static String number(double value) {
    int decimals =
        Math.abs(value) >= 100 || value == Math.rint(value) ? 0 : Math.abs(value) >= 10 ? 1 : 2;
    return String.format(Locale.ROOT, "%,." + decimals + "f", value);
  }
}
