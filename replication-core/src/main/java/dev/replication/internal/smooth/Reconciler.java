package dev.replication.internal.smooth;

import dev.replication.Vec3;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.ComponentState;
import dev.replication.internal.world.ObjectState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes a client's actor back to the server's state and forward again, and notes any surprise. */
final class Reconciler {
  private static final double FADE_NANOS = 100e6;

  private final SmoothPlay play;
  private final ActorState actor;
  private final Stepper<?> stepper;

  /** Where the steps left the actor, which arriving state overwrites before this can look. */
  private @Nullable Outcome predicted;

  private boolean resimulating;
  private long corrections;
  private int teleports;
  private Vec3 error = Vec3.ZERO;
  private long errorNanos;
  private long frameNanos;

  Reconciler(SmoothPlay play, ActorState actor, Stepper<?> stepper) {
    this.play = play;
    this.actor = actor;
    this.stepper = stepper;
  }

  void beginFrame() {
    frameNanos = play.nowNanos();
  }

  void predict(Input input) {
    stepper.run(input);
    predicted = Outcome.of(0, 0, actor);
  }

  /** Goes back to the server's state and stays there. */
  void stopPredicting(Outcome outcome) {
    restore(outcome);
    forget();
  }

  /** Undoes the steps of a client that has lost control, and so gets no exact state any more. */
  void giveUp() {
    if (predicted != null && actor.isProxy()) {
      restoreFields();
      play.received().restoreMovement(actor);
    }
    forget();
  }

  private void forget() {
    predicted = null;
    error = Vec3.ZERO;
  }

  void reconcile(Outcome outcome, List<Input> unanswered) {
    restore(outcome);
    resimulating = true;
    for (int i = 0; i < unanswered.size() && !actor.isEnded(); i++) {
      stepper.run(unanswered.get(i));
    }
    resimulating = false;
    Outcome before = predicted;
    predicted = Outcome.of(0, 0, actor);
    int teleportsNow = play.received().teleports(actor);
    if (before != null && !before.movesLike(predicted, play.world.precision().location().size())) {
      corrections++;
      error =
          teleportsNow != teleports
              ? Vec3.ZERO
              : fadingError().plus(before.location().minus(predicted.location()));
      errorNanos = frameNanos;
    }
    teleports = teleportsNow;
  }

  /** Returns what to add to the location when drawing, so that a correction does not show. */
  Vec3 fadingError() {
    return error.times(Math.max(0, 1 - (frameNanos - errorNanos) / FADE_NANOS));
  }

  boolean isResimulating() {
    return resimulating;
  }

  long corrections() {
    return corrections;
  }

  private void restore(Outcome outcome) {
    restoreFields();
    outcome.applyTo(actor);
  }

  private void restoreFields() {
    restoreFields(actor);
    for (ComponentState component : actor.allComponents()) {
      restoreFields(component);
    }
  }

  private void restoreFields(ObjectState object) {
    if (object.layout() != null && object.guid() > 0) {
      play.received().fields(object).undoLocalWrites(play.world.freezer());
    }
  }
}
