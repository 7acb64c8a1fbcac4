package dev.replication.examples.soak;

import java.time.Duration;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;

/** Random histories against the model. A failure shrinks to a short list of actions. */
class ModelTest {
  @Property(tries = 300, seed = "1")
  void clientsSeeOnlyWhatTheServerHadAndThenConverge(
      @ForAll long seed,
      @ForAll("weathers") Weather weather,
      @ForAll("histories") List<Action> history) {
    try (Game game = new Game(seed, Duration.ofMillis(50))) {
      game.join();
      game.join();
      game.heal();
      game.setWeather(weather);
      history.forEach(game::perform);
      game.finish();
    }
  }

  @Provide
  Arbitrary<Weather> weathers() {
    return Combinators.combine(upTo(30), upTo(50), upTo(150), upTo(200))
        .as(
            (loss, duplication, latency, jitter) ->
                new Weather(loss / 100.0, duplication / 100.0, latency, jitter));
  }

  @Provide
  Arbitrary<List<Action>> histories() {
    Arbitrary<Integer> number = upTo(Action.RANGE - 1);
    return Combinators.combine(Arbitraries.of(Action.DECK), number, number, number)
        .as(Action::new)
        .withoutEdgeCases()
        .list()
        .ofMaxSize(800)
        .withSizeDistribution(RandomDistribution.uniform());
  }

  private static Arbitrary<Integer> upTo(int most) {
    return Arbitraries.integers().between(0, most).withDistribution(RandomDistribution.uniform());
  }
}
