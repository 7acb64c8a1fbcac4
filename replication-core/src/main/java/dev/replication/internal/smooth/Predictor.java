package dev.replication.internal.smooth;

import dev.replication.Disconnect;
import dev.replication.NetCounter;
import dev.replication.NetRole;
import dev.replication.Prediction;
import dev.replication.Vec3;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.ComponentState;
import dev.replication.internal.world.Connection;
import dev.replication.internal.world.Lifecycle;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What stands behind a {@link Prediction}, on either end. */
public final class Predictor<I> {
  /** The parts that exist once the component is in play. */
  private record Parts<I>(
      SmoothPlay play,
      ActorState actor,
      InputCodec<I> codec,
      int format,
      Stepper<I> stepper,
      InputQueue queue,
      Reconciler reconciler) {}

  final ComponentState component;
  private final Class<I> inputType;
  private final Prediction.Step<I> step;
  private final Supplier<@Nullable Outcome> lastOutcome;
  private final Consumer<byte[]> sender;
  private final PendingInputs pending = new PendingInputs();
  private @Nullable Parts<I> parts;
  private @Nullable Connection owner;
  private boolean enabled = true;
  private boolean stateArrived = true;

  /** Takes the component, the game's part, and the component's field and RPC. */
  public Predictor(
      ComponentState component,
      Class<I> inputType,
      Prediction.Step<I> step,
      Supplier<@Nullable Outcome> lastOutcome,
      Consumer<byte[]> sender) {
    this.component = component;
    this.inputType = inputType;
    this.step = step;
    this.lastOutcome = lastOutcome;
    this.sender = sender;
  }

  /** Enters play. */
  public void begin(SmoothPlay play) {
    ActorState actor = ActorState.of(component.requireActor());
    InputCodec<I> codec = new InputCodec<>(inputType, play.world);
    Stepper<I> stepper = new Stepper<>(actor, codec, step);
    parts =
        new Parts<>(
            play,
            actor,
            codec,
            codec.format(),
            stepper,
            new InputQueue(play.world.counters()),
            new Reconciler(play, actor, stepper));
    play.add(this);
  }

  /** Runs an input, and on a client keeps it to be sent. */
  public boolean submit(I value, Duration duration) {
    if (duration.isNegative()) {
      throw new IllegalArgumentException(
          "An input's duration must be zero or more, but is " + duration + ".");
    }
    Parts<I> live = parts;
    if (live == null || component.isEnded()) {
      return false;
    }
    if (live.stepper.current() != null) {
      throw new IllegalStateException(
          "submit was called from inside a step. Submit inputs from the game's loop.");
    }
    int micros =
        duration.toSeconds() > 0
            ? Input.MAX_MICROS
            : Math.min(Input.MAX_MICROS, duration.toNanosPart() / 1_000);
    Object frozen = live.codec.freeze(value, pending.newestValue());
    if (!live.actor.isProxy()) {
      boolean server = live.play.world.isServer();
      long millis = server ? live.play.nowNanos() / 1_000_000 : live.play.renderMillis();
      live.stepper.run(new Input(0, frozen, micros, millis));
      return true;
    }
    Outcome outcome = outcomeIfInControl();
    if (outcome == null) {
      return false;
    }
    pending.answered(outcome.lastInput());
    Input input = pending.add(frozen, micros, live.play.renderMillis());
    if (enabled) {
      live.reconciler.predict(input);
    }
    return true;
  }

  /** Queues a batch from the owning client. One that makes no sense is counted and ignored. */
  public void receive(byte @Nullable [] batch) {
    Parts<I> live = parts;
    if (live == null || batch == null) {
      return;
    }
    noticeNewOwner(live);
    try {
      live.queue.add(live.codec.read(batch));
    } catch (MalformedDataException nonsense) {
      live.play.world.counters().increment(NetCounter.INPUTS_DROPPED);
    }
  }

  /** Returns what the server tells the owner. */
  public @Nullable Outcome outcome() {
    Parts<I> live = parts;
    return live == null ? null : Outcome.of(live.queue.lastDone(), live.format, live.actor);
  }

  /** Returns whether the step under way has run before. */
  public boolean isResimulating() {
    return parts != null && parts.reconciler.isResimulating();
  }

  /** Returns the render time of the step under way. */
  public long renderMillis() {
    Input input = parts == null ? null : parts.stepper.current();
    if (input == null) {
      throw new IllegalStateException(
          "Prediction.renderTime() belongs to an input. Call it from the step, or send"
              + " Interpolation.renderTime() with your RPC.");
    }
    return input.renderMillis();
  }

  /** Returns how many corrections there have been. */
  public long corrections() {
    return parts == null ? 0 : parts.reconciler.corrections();
  }

  /** Returns whether inputs run ahead of the server. */
  public boolean isEnabled() {
    return enabled;
  }

  /** Says whether inputs run ahead of the server, from the next dispatch on. */
  public void setEnabled(boolean on) {
    stateArrived |= on != enabled;
    enabled = on;
  }

  ActorState actor() {
    return Objects.requireNonNull(parts).actor;
  }

  boolean isAhead() {
    return enabled && !component.isEnded() && outcomeIfInControl() != null;
  }

  Vec3 fadingError() {
    return Objects.requireNonNull(parts).reconciler.fadingError();
  }

  void stateArrived() {
    stateArrived = true;
  }

  void afterDispatch() {
    Parts<I> live = Objects.requireNonNull(parts);
    if (live.play.world.isServer()) {
      runQueued(live);
      return;
    }
    live.reconciler.beginFrame();
    if (stateArrived) {
      stateArrived = false;
      reconcile(live);
    }
  }

  void beforeFlush() {
    Parts<I> live = Objects.requireNonNull(parts);
    List<Input> batch = pending.takeBatch(live.play.nowNanos());
    if (!batch.isEmpty() && !component.isEnded() && outcomeIfInControl() != null) {
      sender.accept(live.codec.write(batch));
    }
  }

  private void runQueued(Parts<I> live) {
    noticeNewOwner(live);
    long doneBefore = live.queue.lastDone();
    live.queue.advance(live.play.nowNanos());
    Input input;
    while (!component.isEnded() && (input = live.queue.poll()) != null) {
      live.stepper.run(input);
      noticeNewOwner(live);
    }
    if (live.queue.lastDone() != doneBefore) {
      component.markDirty();
    }
  }

  @SuppressWarnings("ReferenceEquality") // A connection has no equal but itself.
  private void noticeNewOwner(Parts<I> live) {
    Connection now = live.actor.isAutonomousAtOwner() ? live.actor.owningConnection() : null;
    if (now != owner || now == null) {
      owner = now;
      live.queue.clear();
    }
  }

  private void reconcile(Parts<I> live) {
    Outcome outcome = outcomeIfInControl();
    if (outcome == null) {
      pending.all().clear();
      live.reconciler.giveUp();
      leaveIfInputsDiffer(live);
      return;
    }
    pending.answered(outcome.lastInput());
    try {
      if (enabled) {
        live.reconciler.reconcile(outcome, pending.all());
      } else {
        live.reconciler.stopPredicting(outcome);
      }
    } catch (RuntimeException error) {
      Lifecycle.report(live.actor, "going back to the server's state", error);
    }
  }

  /** An input type that no field declares is not in the schema, so the join has not compared it. */
  private void leaveIfInputsDiffer(Parts<I> live) {
    Outcome outcome = lastOutcome.get();
    if (outcome != null && outcome.inputFormat() != live.format) {
      live.play.disconnect.accept(
          new Disconnect(
              Disconnect.Cause.TYPES_DIFFER,
              "In %s, the Prediction input %s is another type on the server. Build both ends from the same classes."
                  .formatted(live.actor.object().getClass().getName(), inputType.getSimpleName())));
    }
  }

  /** Returns the server's last word, or null unless this client controls the actor. */
  private @Nullable Outcome outcomeIfInControl() {
    Parts<I> live = Objects.requireNonNull(parts);
    Outcome outcome = lastOutcome.get();
    return live.actor.role() == NetRole.AUTONOMOUS_PROXY
            && outcome != null
            && outcome.inputFormat() == live.format
        ? outcome
        : null;
  }
}
