package dev.replication.internal.smooth;

import dev.replication.Prediction;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Lifecycle;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs the game's step, on either end, in the same surroundings.
 *
 * <p>A player steers by a platform as it is drawn, which is in the past. So during a step the
 * actor's bases stand where they did at the input's render time, on the server too. The step then
 * gives the same place on the base at both ends, even if that turns.
 */
final class Stepper<I> {
  /** The actors that go back and run again with this one. */
  final Set<ActorState> neighbours = new LinkedHashSet<>();

  /** Further actors that stand as they were drawn. */
  final Set<ActorState> scenery = new LinkedHashSet<>();

  private final SmoothPlay play;
  private final ActorState actor;
  private final InputCodec<I> codec;
  private final Prediction.Step<I> step;
  private final Spawns spawns;
  private @Nullable Input current;

  Stepper(
      SmoothPlay play,
      ActorState actor,
      InputCodec<I> codec,
      Prediction.Step<I> step,
      Spawns spawns) {
    this.play = play;
    this.actor = actor;
    this.codec = codec;
    this.step = step;
    this.spawns = spawns;
  }

  /** Returns the input of the step under way, or null. */
  @Nullable Input current() {
    return current;
  }

  /** Returns the actor and its live neighbours. */
  List<ActorState> bodies() {
    neighbours.removeIf(ActorState::isEnded);
    List<ActorState> bodies = new ArrayList<>(List.of(actor));
    bodies.addAll(neighbours);
    return bodies;
  }

  /** Runs a step, and reports what it throws. Only a player's input rewinds anything. */
  @SuppressWarnings("try") // The resource only has to be closed.
  void run(Input input) {
    current = input;
    try (Rewound rewound = input.number() == 0 ? null : rewindScenery(input)) {
      step.run(codec.thaw(input), input.micros() / 1e6);
    } catch (Throwable error) {
      Lifecycle.report(actor, "step", error);
    } finally {
      current = null;
      spawns.stepEnded();
    }
  }

  private @Nullable Rewound rewindScenery(Input input) {
    if (scenery.isEmpty() && neighbours.isEmpty() && actor.base() == null) {
      return null;
    }
    scenery.removeIf(ActorState::isEnded);
    Set<ActorState> seen = new LinkedHashSet<>(scenery);
    List<ActorState> bodies = bodies();
    for (ActorState body : bodies) {
      ActorState base = body.base();
      while (base != null && seen.add(base)) {
        base = base.base();
      }
    }
    bodies.forEach(seen::remove);
    return seen.isEmpty() ? null : play.rewind(seen, input.renderMillis());
  }
}
