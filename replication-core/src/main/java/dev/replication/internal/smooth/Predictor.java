package dev.replication.internal.smooth;

import dev.replication.Prediction;
import dev.replication.internal.layout.match.ServerBuild;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.ComponentState;
import dev.replication.internal.world.Lifecycle;
import dev.replication.internal.world.World;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What stands behind a {@link Prediction}: the game's settings, and the part for this end. */
public final class Predictor<I> {
  /** The unit in which the lead travels. */
  public static final long LEAD_UNIT_NANOS = 500_000;

  /** The component's fields and RPCs. */
  public interface Channel {
    /** Returns the outcome last received. */
    @Nullable Outcome outcome();

    /** Returns the lead, as last sampled or applied. */
    short lead();

    /** Sends a batch, which may be lost. */
    void sendInputs(byte[] batch);

    /** Sends a batch that is to run before the reliable call which follows it. */
    void sendInputsBeforeCall(byte[] batch);
  }

  final ComponentState component;
  final Class<I> inputType;
  final Channel channel;
  final EngineState engine = new EngineState();
  @Nullable ServerPrediction<I> server;
  @Nullable ClientPrediction<I> client;

  private final Prediction.Step<I> step;
  private @Nullable SmoothPlay play;
  private @Nullable InputCodec<I> codec;
  private @Nullable Stepper<I> stepper;
  private @Nullable Function<I, @Nullable I> idleInput;
  private LongConsumer onLost = count -> {};
  private boolean enabled = true;

  /** Takes the component and the game's part. */
  public Predictor(
      ComponentState component, Class<I> inputType, Prediction.Step<I> step, Channel channel) {
    this.component = component;
    this.inputType = inputType;
    this.step = step;
    this.channel = channel;
  }

  /** Enters play. */
  public void begin(SmoothPlay smooth) {
    ActorState actor = actor();
    play = smooth;
    codec = new InputCodec<>(inputType, smooth.world);
    if (smooth.world.isServer()) {
      server = new ServerPrediction<>(this, smooth, actor);
      stepper = new Stepper<>(smooth, actor, codec, step, server.spawns);
    } else {
      PredictedSpawns spawns = new PredictedSpawns(smooth, actor);
      stepper = new Stepper<>(smooth, actor, codec, step, spawns);
      client = new ClientPrediction<>(this, smooth, actor, spawns);
    }
    smooth.add(this);
  }

  /** Runs an input, and on a client keeps it to be sent. */
  public boolean submit(I value, Duration duration) {
    if (duration.isNegative()) {
      throw new IllegalArgumentException(
          "An input's duration must be zero or more, but is " + duration + ".");
    }
    reportIfTheServerLacksIt();
    if (play == null || component.isEnded()) {
      return false;
    }
    if (stepper().current() != null) {
      throw new IllegalStateException(
          "submit was called from inside a step. Submit inputs from the game's loop.");
    }
    int micros =
        duration.toSeconds() > 0
            ? Input.MAX_MICROS
            : Math.min(Input.MAX_MICROS, duration.toNanosPart() / 1_000);
    if (client != null && actor().isProxy()) {
      return client.submit(value, micros);
    }
    Object frozen = codec().freeze(value, null);
    if (server != null) {
      server.submit(new Input(0, frozen, micros, play.nowNanos() / 1_000_000));
    } else {
      stepper().run(new Input(0, frozen, micros, play.renderMillis()));
    }
    return true;
  }

  /** Takes a batch from the owning client. */
  public void receive(byte @Nullable [] batch, boolean atOnce) {
    if (server != null && batch != null && stepper().current() == null) {
      server.receive(batch, atOnce);
    }
  }

  /** Returns what the server tells the owner. */
  public @Nullable Outcome outcome() {
    return server == null ? null : server.outcome();
  }

  /** Returns what the server tells everyone of the time that the actor's movement belongs to. */
  public short sampleLead() {
    return server == null ? 0 : (short) (server.sampleLeadNanos() / LEAD_UNIT_NANOS);
  }

  /** Spawns an actor for the step under way, and returns the one that stands for it. */
  public ActorState spawn(ActorState spawned, @Nullable DoubleConsumer flight) {
    Input input = requireStep("Prediction.spawn belongs to an input. Call it from the step.");
    if (!spawned.replicates() || (client != null && !actor().isProxy())) {
      throw new IllegalArgumentException(
          "Prediction.spawn is for an actor that the server replicates, and this "
              + spawned.className()
              + " would stay on one end. Use the driver's spawn for it.");
    }
    Spawns spawns = server != null ? server.spawns : Objects.requireNonNull(client).spawns;
    return spawns.spawn(spawned, input, flight);
  }

  /** Adds a neighbour, or takes one away. */
  public void setNeighbour(ActorState other, boolean on) {
    SmoothPlay smooth = requireInPlay("alsoPredict", other);
    if (other == actor()
        || !(on ? stepper().neighbours.add(other) : stepper().neighbours.remove(other))) {
      return;
    }
    if (smooth.world.isServer()) {
      component.markDirty();
    }
  }

  /** Returns the live neighbours. */
  public List<ActorState> neighbours() {
    List<ActorState> bodies = stepper == null ? List.of() : stepper.bodies();
    return bodies.isEmpty() ? bodies : bodies.subList(1, bodies.size());
  }

  /** Has an actor stand as it was drawn during each step, or no longer. */
  public void setScenery(ActorState other, boolean on) {
    SmoothPlay smooth = requireInPlay("alsoRewind", other);
    if (!on) {
      stepper().scenery.remove(other);
    } else if (stepper().scenery.add(other)) {
      smooth.keepHistoryOf(other);
    }
  }

  /** Names the hooks that save and restore state outside the actors. */
  public <S> void setEngineHooks(Supplier<S> save, Consumer<S> restore) {
    engine.setHooks(save, restore);
  }

  /** Names what makes the input of a silent player from its last one. */
  public void setIdleInput(Function<I, @Nullable I> fromLast) {
    idleInput = fromLast;
  }

  /** Names who hears of lost inputs. */
  public void setOnLost(LongConsumer listener) {
    onLost = listener;
  }

  /** Returns whether the step under way has run before. */
  public boolean isResimulating() {
    return play != null && play.isResimulating();
  }

  /** Returns the render time of the step under way. */
  public long renderMillis() {
    return requireStep(
            "Prediction.renderTime() belongs to an input. Call it from the step, or send"
                + " Interpolation.renderTime() with your RPC.")
        .renderMillis();
  }

  /** Returns how many corrections there have been. */
  public long corrections() {
    return client == null ? 0 : client.reconciler.corrections();
  }

  /** Returns whether inputs run ahead of the server. */
  public boolean isEnabled() {
    return enabled;
  }

  /** Says whether inputs run ahead of the server, from the next dispatch on. */
  public void setEnabled(boolean on) {
    if (client != null && on != enabled) {
      client.stateArrived();
    }
    enabled = on;
  }

  ActorState actor() {
    return ActorState.of(component.requireActor());
  }

  InputCodec<I> codec() {
    return Objects.requireNonNull(codec);
  }

  Stepper<I> stepper() {
    return Objects.requireNonNull(stepper);
  }

  /** Returns the frozen input to run while the player is silent, or null for none. */
  @Nullable Object idleInputAfter(Input last, boolean blank) {
    I from = idleInput == null || blank ? codec().blankOf(last) : codec().thaw(last);
    I value = idleInput == null || from == null ? from : idleInput.apply(from);
    return value == null ? null : codec().freeze(value, null);
  }

  void tellOfLost(long count) {
    try {
      if (count > 0) {
        onLost.accept(count);
      }
    } catch (Throwable error) {
      Lifecycle.report(actor(), "onInputsLost", error);
    }
  }

  private void reportIfTheServerLacksIt() {
    World world = component.world();
    ServerBuild build = world == null ? null : world.serverBuild();
    if (build != null && component.guid() < 0 && (component.isEnded() || actor().isProxy())) {
      build.report(
          "A %s was dropped, because the server's build has no Prediction for it on this actor."
              .formatted(inputType.getSimpleName()));
    }
  }

  private Input requireStep(String otherwise) {
    Input input = stepper == null ? null : stepper.current();
    if (input == null) {
      throw new IllegalStateException(otherwise);
    }
    return input;
  }

  private SmoothPlay requireInPlay(String method, ActorState other) {
    if (play == null || other.world() != play.world) {
      throw new IllegalStateException(
          "Prediction.%s needs both actors in play in one driver. Call it from beginPlay() or later, with this end's %s."
              .formatted(method, other.className()));
    }
    return play;
  }
}
