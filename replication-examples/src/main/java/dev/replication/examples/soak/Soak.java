package dev.replication.examples.soak;

import java.time.Duration;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** The games that a seed stands for. */
final class Soak {
  private static final Pace LONG_RUN_PACE = new Pace(10, true);
  private static final int ACTIONS_PER_SEED = 900;
  private static final Duration SPELL = Duration.ofMinutes(5);

  private Soak() {}

  /** Plays one short game to its end, and returns the checksum of every datagram in it. */
  static long play(long seed) {
    return play(seed, JavaTerminal::new);
  }

  static long play(long seed, Terminal.Factory clients) {
    RandomGenerator random = new SplittableRandom(seed);
    try (Game game = new Game(seed, clients)) {
      game.join(false);
      game.join(false);
      // At a high rate or a long round trip, most of a short game would pass in joining.
      for (int frames = random.nextInt(12); frames > 0; frames--) {
        game.tick();
      }
      game.setWeather(Weather.draw(random), Pace.draw(random));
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
    try (Game game = new Game(seed)) {
      // The first client stays throughout, so that a leak within one connection shows.
      game.join(false);
      while (game.elapsed().compareTo(length) < 0) {
        Duration end = game.elapsed().plus(SPELL);
        game.setWeather(Weather.draw(random), LONG_RUN_PACE);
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
