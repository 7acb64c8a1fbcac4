package dev.replication.internal.smooth;

import dev.replication.Vec3;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Lifecycle;
import dev.replication.internal.world.Placement;
import dev.replication.internal.world.Pose;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes a client's actor and its neighbours back to the server's state and forward again, and hides
 * any surprise.
 */
final class Reconciler {
  private static final double TOLERATED_DEGREES = 0.01;

  /** Where the steps left an actor, which arriving state overwrites before this can look. */
  private record Predicted(Placement placement, Vec3 velocity, int teleports) {}

  private final SmoothPlay play;
  private final ActorState actor;
  private final Stepper<?> stepper;
  private final PredictedSpawns spawns;
  private final EngineState engine;
  private Map<ActorState, Predicted> predicted = Map.of();
  private long corrections;

  Reconciler(
      SmoothPlay play,
      ActorState actor,
      Stepper<?> stepper,
      PredictedSpawns spawns,
      EngineState engine) {
    this.play = play;
    this.actor = actor;
    this.stepper = stepper;
    this.spawns = spawns;
    this.engine = engine;
  }

  /** Returns whether this moves an actor ahead of the server. */
  boolean predicts(ActorState body) {
    return predicted.containsKey(body);
  }

  long corrections() {
    return corrections;
  }

  void predict(Input input) {
    ActorState baseBefore = actor.base();
    run(input);
    handOver(note());
    ActorState base = actor.base();
    if (base != null && base != baseBefore && !stepper.scenery.contains(base)) {
      // The step saw the new base at its newest state, and it is drawn at an older one.
      play.fadeFrom(
          actor, new Placement(null, actor.movement().pose()), Interpolator.HANDOVER_NANOS);
    }
  }

  void reconcile(Outcome outcome, List<Input> unanswered) {
    Map<ActorState, Predicted> before = predicted;
    play.resimulate(
        actor,
        () -> {
          restore(outcome);
          engine.restore(outcome.lastInput());
          spawns.beforeResimulating();
          for (int i = 0; i < unanswered.size() && !actor.isEnded(); i++) {
            run(unanswered.get(i));
          }
        });
    handOver(note());
    boolean corrected = false;
    for (Map.Entry<ActorState, Predicted> entry : predicted.entrySet()) {
      Predicted old = before.get(entry.getKey());
      if (old != null && !isSame(old, entry.getValue())) {
        corrected = true;
        fade(entry.getKey(), old, Interpolator.CORRECTION_NANOS);
      }
    }
    corrections += corrected ? 1 : 0;
    spawns.afterResimulating(outcome);
  }

  /** Goes back to the server's state and stays there; exactly, if there is still an outcome. */
  void stop(@Nullable Outcome outcome) {
    play.resimulate(actor, () -> restore(outcome));
    handOver(Map.of());
    engine.forget();
    spawns.giveUp();
  }

  private void run(Input input) {
    try {
      engine.saveBefore(input.number());
    } catch (RuntimeException error) {
      Lifecycle.report(actor, "onRollback", error);
    }
    stepper.run(input);
  }

  private void restore(@Nullable Outcome outcome) {
    predicted.keySet().forEach(play.received()::restore);
    stepper.neighbours.clear();
    for (Body body : outcome == null ? List.<Body>of() : outcome.bodies()) {
      if (play.world.objects().find(body.guid()) instanceof ActorState replica) {
        if (!predicts(replica)) {
          play.received().restore(replica);
        }
        body.applyTo(replica);
        if (replica != actor) {
          stepper.neighbours.add(replica);
        }
      }
    }
  }

  private Map<ActorState, Predicted> note() {
    Map<ActorState, Predicted> now = new LinkedHashMap<>(4);
    for (ActorState body : stepper.bodies()) {
      int teleports = play.received().teleports(body);
      now.put(body, new Predicted(Placement.of(body), body.movement().velocity(), teleports));
    }
    return now;
  }

  /** Takes the next set of predicted actors, and fades those that come or go. */
  private void handOver(Map<ActorState, Predicted> next) {
    Map<ActorState, Predicted> before = predicted;
    if (before.keySet().equals(next.keySet())) {
      predicted = next;
      return;
    }
    Map<ActorState, Placement> drawn = new HashMap<>();
    next.keySet().stream()
        .filter(body -> !before.containsKey(body))
        .forEach(body -> drawn.put(body, play.drawnPlacement(body)));
    predicted = next;
    drawn.forEach((body, from) -> play.fadeFrom(body, from, Interpolator.HANDOVER_NANOS));
    before.forEach(
        (body, old) -> {
          if (!next.containsKey(body)) {
            fade(body, old, Interpolator.HANDOVER_NANOS);
          }
        });
  }

  private void fade(ActorState body, Predicted from, long nanos) {
    if (from.teleports == play.received().teleports(body)) {
      play.fadeFrom(body, from.placement, nanos);
    } else {
      play.snap(body);
    }
  }

  /** Forgives what is below the precision, as {@code Math} may differ between two machines. */
  private boolean isSame(Predicted first, Predicted second) {
    double tolerance = play.world.precision().location().size();
    Pose one = first.placement.pose();
    Pose other = second.placement.pose();
    return first.placement.base() == second.placement.base()
        && one.location().distanceTo(other.location()) <= tolerance
        && first.velocity.distanceTo(second.velocity) <= tolerance
        && one.turnTo(other).degrees() <= toleratedDegrees(first.placement);
  }

  /** The two ends know a base's rotation only to its precision, between two states. */
  private double toleratedDegrees(Placement placement) {
    double step = play.world.precision().rotation().size();
    return TOLERATED_DEGREES + (placement.base() == null ? 0 : 4 * step);
  }
}
