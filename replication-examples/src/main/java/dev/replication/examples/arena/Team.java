package dev.replication.examples.arena;

/** A side in the match. */
enum Team {
  RED,
  BLUE
}
