package dev.replication.examples.soak;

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
  @Property(tries = 150, seed = "1")
  void clientsSeeOnlyWhatTheServerHadAndThenConverge(
      @ForAll long seed,
      @ForAll("weathers") Weather weather,
      @ForAll("paces") Pace pace,
      @ForAll("histories") List<Action> history) {
    try (Game game = new Game(seed)) {
      game.join(false);
      game.join(false);
      game.heal();
      game.setWeather(weather, pace);
      history.forEach(game::perform);
      game.finish();
    }
  }

  @Provide
  Arbitrary<Weather> weathers() {
    return Combinators.combine(
            upTo(30), upTo(50), upTo(150), upTo(200), Arbitraries.of(Weather.FAR_MILLIS))
        .as(
            (loss, duplication, latency, jitter, far) ->
                new Weather(loss / 100.0, duplication / 100.0, latency, jitter, far));
  }

  @Provide
  Arbitrary<Pace> paces() {
    return Combinators.combine(Arbitraries.of(Pace.RATES), Arbitraries.of(false, true))
        .as(Pace::new);
  }

  @Provide
  Arbitrary<List<Action>> histories() {
    Arbitrary<Integer> number = upTo(Action.RANGE - 1);
    return Combinators.combine(Arbitraries.of(Action.DECK), number, number, number)
        .as(Action::new)
        .withoutEdgeCases()
        .list()
        .ofMaxSize(600)
        .withSizeDistribution(RandomDistribution.uniform());
  }

  private static Arbitrary<Integer> upTo(int most) {
    return Arbitraries.integers().between(0, most).withDistribution(RandomDistribution.uniform());
  }
}
