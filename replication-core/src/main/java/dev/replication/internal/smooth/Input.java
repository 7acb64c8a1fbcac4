package dev.replication.internal.smooth;

/**
 * One input of a player.
 *
 * @param frozen the game's value, in its frozen form
 * @param micros the time that it covers
 * @param renderMillis the server time that the player was looking at
 */
record Input(long number, Object frozen, int micros, long renderMillis) {
  static final int MAX_MICROS = 100_000;
}
