package dev.replication.internal.smooth;

import dev.replication.Disconnect;
import dev.replication.NetRole;
import dev.replication.internal.world.ActorState;
import org.jspecify.annotations.Nullable;

/** A prediction's part on a client: while that controls the actor, it runs and sends inputs. */
final class ClientPrediction<I> {
  final PredictedSpawns spawns;
  final Reconciler reconciler;
  private final Predictor<I> predictor;
  private final SmoothPlay play;
  private final ActorState actor;
  private final PendingInputs pending;
  private boolean stateArrived;
  private boolean active;

  /** The server's count of lost inputs that the game has heard of, or -1 while not in control. */
  private long lostTold = -1;

  ClientPrediction(
      Predictor<I> predictor, SmoothPlay play, ActorState actor, PredictedSpawns spawns) {
    this.predictor = predictor;
    this.play = play;
    this.actor = actor;
    this.spawns = spawns;
    pending = new PendingInputs(predictor.codec());
    reconciler = new Reconciler(play, actor, predictor.stepper(), spawns, predictor.engine);
  }

  boolean submit(I value, int micros) {
    Object given = predictor.codec().freeze(value, pending.newestValue());
    Outcome outcome = outcomeIfInControl();
    Object frozen =
        outcome == null ? null : predictor.codec().asItArrives(given, pending.newestValue());
    if (outcome == null || frozen == null) {
      return false;
    }
    pending.answered(outcome.lastInput());
    Input input = pending.add(frozen, micros, play.renderMillis());
    if (predictor.isEnabled()) {
      reconciler.predict(input);
    }
    return true;
  }

  void stateArrived() {
    stateArrived = true;
    if (!active && actor.role() == NetRole.AUTONOMOUS_PROXY) {
      active = true;
      play.activate(this);
    }
  }

  /** Lets go of all that it predicts and returns true, if this client is not in control. */
  boolean retireIfIdle() {
    active = actor.role() == NetRole.AUTONOMOUS_PROXY && !predictor.component.isEnded();
    if (!active) {
      stateArrived = true;
      reconcileIfDue();
    }
    return !active;
  }

  /** Goes back to the server's state and forward again, if one has been applied. */
  void reconcileIfDue() {
    if (!stateArrived) {
      return;
    }
    stateArrived = false;
    Outcome outcome = outcomeIfInControl();
    if (outcome == null) {
      pending.all().clear();
      lostTold = -1;
      leaveIfInputsDiffer();
    } else {
      pending.answered(outcome.lastInput());
    }
    if (outcome != null && predictor.isEnabled()) {
      reconciler.reconcile(outcome, pending.all());
    } else {
      reconciler.stop(outcome);
    }
    if (outcome != null) {
      long lost = lostTold < 0 ? 0 : outcome.lostInputs() - lostTold;
      lostTold = outcome.lostInputs();
      predictor.tellOfLost(lost);
    }
  }

  void beforeFlush() {
    if (outcomeIfInControl() != null) {
      pending.sendIfDue(play.nowNanos(), predictor.channel::sendInputs);
    }
  }

  void beforeReliableCall() {
    if (outcomeIfInControl() != null) {
      pending.sendInOrder(predictor.channel::sendInputsBeforeCall);
    }
  }

  /** An input type that no field declares is not in the schema, so the join has not compared it. */
  private void leaveIfInputsDiffer() {
    Outcome outcome = predictor.channel.outcome();
    if (outcome != null && !predictor.codec().speaks(outcome.inputFormat())) {
      play.disconnect.accept(
          new Disconnect(
              Disconnect.Cause.TYPES_DIFFER,
              "In %s, the Prediction input %s is another type on the server, which this client cannot adapt to. Build both ends from the same classes."
                  .formatted(
                      actor.object().getClass().getName(), predictor.inputType.getSimpleName())));
    }
  }

  /** Returns the server's last word, or null unless this client controls the actor. */
  private @Nullable Outcome outcomeIfInControl() {
    Outcome outcome = predictor.channel.outcome();
    return actor.role() == NetRole.AUTONOMOUS_PROXY
            && !predictor.component.isEnded()
            && outcome != null
            && predictor.codec().speaks(outcome.inputFormat())
        ? outcome
        : null;
  }
}
