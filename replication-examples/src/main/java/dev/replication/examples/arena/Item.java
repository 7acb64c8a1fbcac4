package dev.replication.examples.arena;

/** Something that a fighter finds in a chest and carries until it is used. */
enum Item {
  ROCKET,
  MEDKIT
}
