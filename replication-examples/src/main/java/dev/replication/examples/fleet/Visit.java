package dev.replication.examples.fleet;

import java.time.Instant;

/**
 * A player's coming or going, as a line that a server prints.
 *
 * @param what {@link #JOINED}, or the cause of leaving
 */
record Visit(Instant time, String what, String player, String match, int score) {
  static final String PREFIX = "visit ";
  static final String JOINED = "JOINED";

  static Visit parse(String line) {
    String[] words = line.split(" ", -1);
    return new Visit(
        Instant.parse(words[1]), words[2], words[3], words[4], Integer.parseInt(words[5]));
  }

  boolean isJoin() {
    return what.equals(JOINED);
  }

  String toLine() {
    return PREFIX + String.join(" ", time.toString(), what, word(player), word(match), "" + score);
  }

  private static String word(String name) {
    return name.replaceAll("[\\p{C}\\p{Z}]", "_");
  }
}
