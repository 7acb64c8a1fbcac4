package dev.replication.examples.soak;

import java.time.Duration;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** The games that a seed stands for. */
final class Soak {
  /** The frame of a long run: ten ticks a second. */
  static final Duration LONG_RUN_FRAME = Duration.ofMillis(100);

  private static final int[] FRAME_MILLIS = {16, 33, 50, 100};
  private static final int ACTIONS_PER_SEED = 1_200;
  private static final Duration SPELL = Duration.ofMinutes(5);

  private Soak() {}

  /** Plays one short game to its end, and returns the checksum of every datagram in it. */
  static long play(long seed) {
    RandomGenerator random = new SplittableRandom(seed);
    Duration frame = Duration.ofMillis(FRAME_MILLIS[random.nextInt(FRAME_MILLIS.length)]);
    try (Game game = new Game(seed, frame)) {
      game.setWeather(Weather.draw(random));
      game.join();
      game.join();
      for (int i = 0; i < ACTIONS_PER_SEED; i++) {
        game.perform(Action.draw(random));
      }
      game.finish();
      return game.checksum();
    }
  }

  /**
   * Plays one long game in spells of five minutes. Each has its own weather and ends with a healed
   * network, after which {@code afterSpell} is told the time played.
   */
  static void playLong(long seed, Duration length, Consumer<Duration> afterSpell) {
    RandomGenerator random = new SplittableRandom(seed);
    try (Game game = new Game(seed, LONG_RUN_FRAME)) {
      // The first client stays throughout, so that a leak within one connection shows.
      game.join();
      while (game.elapsed().compareTo(length) < 0) {
        Duration end = game.elapsed().plus(SPELL);
        game.setWeather(Weather.draw(random));
        while (game.elapsed().compareTo(end) < 0) {
          Action action = Action.draw(random);
          if (action.kind() != Action.Kind.LEAVE || action.subject() % game.seats().size() != 0) {
            game.perform(action);
          }
        }
        game.heal();
        afterSpell.accept(game.elapsed());
      }
      game.finish();
    }
  }
}
