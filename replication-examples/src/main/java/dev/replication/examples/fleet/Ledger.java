package dev.replication.examples.fleet;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** What the servers say of every player, in the order of their common clock. */
final class Ledger {
  private static final String KILLED = "KILLED";

  private record Entry(String server, Visit visit) {}

  private final Map<String, List<Entry>> byPlayer = new TreeMap<>();

  synchronized void add(String server, Visit visit) {
    List<Entry> entries = byPlayer.computeIfAbsent(visit.player(), player -> new ArrayList<>());
    entries.add(new Entry(server, visit));
    entries.sort(Comparator.comparing(entry -> entry.visit.time()));
  }

  /** Ends the visits that a server could not. */
  synchronized void killed(String server, Instant time) {
    for (String player : playersOn(server)) {
      Visit last = seatOf(player).orElseThrow().visit;
      add(server, new Visit(time, KILLED, player, last.match(), 0));
    }
  }

  synchronized List<String> playersOn(String server) {
    return byPlayer.keySet().stream()
        .filter(player -> seatOf(player).filter(seat -> seat.server.equals(server)).isPresent())
        .toList();
  }

  /** Returns the match that a player is in, or else the empty text. */
  synchronized String matchOf(String player) {
    return seatOf(player).map(seat -> seat.visit.match()).orElse("");
  }

  /** Returns a line for each player. */
  synchronized List<String> stories() {
    return byPlayer.entrySet().stream()
        .map(
            each ->
                each.getKey() + ":" + each.getValue().stream().map(Ledger::tell).collect(joining()))
        .toList();
  }

  /** Returns each time that a player was in two matches, was thrown out, or lost their score. */
  synchronized List<String> violations() {
    List<String> found = new ArrayList<>();
    byPlayer.forEach(
        (player, entries) -> {
          for (int i = 1; i < entries.size(); i++) {
            Visit before = entries.get(i - 1).visit;
            Visit visit = entries.get(i).visit;
            if (before.isJoin() && visit.isJoin()) {
              found.add(
                  player + " was in " + before.match() + " and " + visit.match() + " at once.");
            } else if (before.what().equals("HANDED_OFF") && before.score() != visit.score()) {
              found.add(
                  player
                      + " left with "
                      + before.score()
                      + " and came with "
                      + visit.score()
                      + ".");
            } else if (!List.of(Visit.JOINED, "HANDED_OFF", KILLED).contains(visit.what())) {
              found.add(player + " was lost from " + visit.match() + ": " + visit.what() + ".");
            }
          }
        });
    return found;
  }

  private Optional<Entry> seatOf(String player) {
    List<Entry> entries = byPlayer.getOrDefault(player, List.of());
    return entries.stream().reduce((earlier, later) -> later).filter(last -> last.visit.isJoin());
  }

  private static String tell(Entry entry) {
    Visit visit = entry.visit;
    return switch (visit.what()) {
      case Visit.JOINED -> " " + visit.match() + " on " + entry.server;
      case "HANDED_OFF" -> ", handed off with " + visit.score() + " points to";
      case KILLED -> ", which was killed; a new seat in";
      default -> ", left as " + visit.what() + ";";
    };
  }
}
