package dev.replication;

import dev.replication.internal.smooth.Outcome;
import dev.replication.internal.smooth.Predictor;
import dev.replication.internal.world.ActorState;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A component that lets a player's inputs move an actor at once, while the server keeps the last
 * word. Add one in the actor's constructor, and register {@code Prediction.class} in the {@link
 * NetTypes}.
 *
 * <pre>{@code
 * record Move(double x, double y) {}
 *
 * class Runner extends Pawn {
 *   final Prediction<Move> moves = addComponent(new Prediction<>(Move.class, this::step));
 *
 *   void step(Move move, double seconds) {
 *     Vec3 heading = new Vec3(Math.signum(move.x()), Math.signum(move.y()), 0);
 *     setLocation(location().plus(heading.times(300 * seconds)));
 *   }
 * }
 *
 * runner.moves.submit(readKeys(), frameTime);   // each frame, on the owning client
 * }</pre>
 *
 * <p>The server runs each input at most once, in order, and no faster than real time. Whenever its
 * state arrives, the client goes back to that state and runs the later inputs again, before any
 * callback. A reliable RPC runs after the inputs that were given before it.
 *
 * @param <I> the input: a record, or any other type that replicates and refers to no object
 */
public final class Prediction<I> extends ActorComponent {
  /**
   * The game's rule for one input, the same on both ends.
   *
   * @param <I> the input
   */
  @FunctionalInterface
  public interface Step<I> {
    /**
     * Advances the actor by {@code seconds}, which is at most 0.1. Keep whatever must carry over to
     * the next step in the actor's movement, or in replicated fields that the owner receives. The
     * client chooses both arguments, so check the input and scale every effect by the time.
     */
    void run(I input, double seconds);
  }

  private final Predictor<I> predictor;

  @Replicated(condition = RepCondition.OWNER_ONLY)
  private @Nullable Outcome outcome;

  @Replicated private short lead;

  /** Makes the component for inputs of a type. */
  public Prediction(Class<I> inputType, Step<I> step) {
    predictor =
        new Predictor<>(
            componentState(),
            Objects.requireNonNull(inputType, "inputType"),
            Objects.requireNonNull(step, "step"),
            new Channel());
  }

  @SuppressWarnings("unused") // A client calls it when the actor's constructor added no twin.
  private Prediction() {
    throw new IllegalStateException(
        "The server's actor has a Prediction that the client's lacks, and a step function cannot"
            + " be sent. Add the Prediction in the actor's constructor, in the builds of both ends.");
  }

  /**
   * Runs an input now, and sends it with a coming flush. On the server it only runs, which suits
   * bots. The step gets the input as it will arrive, so after any {@link Quantize}.
   *
   * @param duration the time that the input covers, usually the frame's; cut to 100 ms
   * @return false if nothing was done, because this end does not control the actor
   * @throws IllegalArgumentException if the duration is negative, or the input cannot be sent
   */
  public boolean submit(I input, Duration duration) {
    return predictor.submit(Objects.requireNonNull(input, "input"), duration);
  }

  /**
   * Spawns an actor from the step, with this one as its instigator unless it has another. The
   * client shows it at once. When the server's arrives, it takes over that very object. If the
   * server spawned none, the client's ends as {@link EndPlayReason#MISPREDICTED}.
   *
   * <p>A step that runs again gets back the actor of its first run, so set an actor up before you
   * pass it.
   *
   * @throws IllegalStateException outside a step
   */
  public <A extends Actor> A spawn(A actor) {
    return spawnWith(actor, null);
  }

  /**
   * Does as {@link #spawn(Actor)}, for an actor that flies on by itself. Until it ends, the server
   * and the client that spawned it call {@code flight} in each dispatch, with seconds of at most
   * about 1/60. The rules for a step hold for it. Other clients interpolate the actor.
   */
  public <A extends Actor> A spawn(A actor, DoubleConsumer flight) {
    return spawnWith(actor, Objects.requireNonNull(flight, "flight"));
  }

  /**
   * Makes another actor a <em>neighbour</em>, which the step may move: its movement and fields go
   * back and run again with this actor's, and the client draws it in the present. Call this on the
   * server or in the step. The server's set of neighbours always replaces the client's.
   */
  public void alsoPredict(Actor neighbour) {
    predictor.setNeighbour(neighbour.actorState(), true);
  }

  /** Undoes {@link #alsoPredict}. */
  public void stopPredicting(Actor neighbour) {
    predictor.setNeighbour(neighbour.actorState(), false);
  }

  /** Returns a snapshot of the neighbours of a type, in the order in which they were added. */
  public <A extends Actor> List<A> neighbours(Class<A> type) {
    return predictor.neighbours().stream()
        .map(ActorState::object)
        .filter(type::isInstance)
        .map(type::cast)
        .toList();
  }

  /**
   * Has an actor stand, during each step, where the player saw it, as this actor's {@linkplain
   * Actor#setNetBase base} always does. Both ends then agree on when the player steps onto it. Call
   * this on both ends. The step must not move that actor.
   */
  public void alsoRewind(Actor platform) {
    predictor.setScenery(platform.actorState(), true);
  }

  /** Undoes {@link #alsoRewind}. */
  public void stopRewinding(Actor platform) {
    predictor.setScenery(platform.actorState(), false);
  }

  /**
   * Takes state that no replicated field holds, such as a physics engine's, back in time with the
   * actors. The client calls {@code save} before each step. After it has put the actors back to the
   * server's state, it passes {@code restore} what was saved at that point.
   */
  public <S> void onRollback(Supplier<S> save, Consumer<S> restore) {
    predictor.setEngineHooks(
        Objects.requireNonNull(save, "save"), Objects.requireNonNull(restore, "restore"));
  }

  /**
   * Says what the server runs once a player has been silent for 250 ms, so that the actor still
   * falls. The function gets the player's last input, and may return null to run no step. By
   * default the input is blank: numbers are 0, flags false, enums their first constant and
   * collections empty. For a new owner who has given no input yet, the last input is the blank one.
   */
  public void whenIdle(Function<I, @Nullable I> fromLast) {
    predictor.setIdleInput(Objects.requireNonNull(fromLast, "fromLast"));
  }

  /** Names the one listener that hears, on either end, how many inputs will never run. */
  public void onInputsLost(LongConsumer listener) {
    predictor.setOnLost(Objects.requireNonNull(listener, "listener"));
  }

  /** Returns whether the step under way has run here before. If so, leave out sounds and RPCs. */
  public boolean isResimulating() {
    return predictor.isResimulating();
  }

  /**
   * Returns the server time that the player was looking at when they gave the input of the step
   * under way, for {@link LagCompensation}.
   *
   * @throws IllegalStateException outside a step
   */
  public Duration renderTime() {
    return Duration.ofMillis(predictor.renderMillis());
  }

  /** Returns how often the server's state has changed the movement that this client predicted. */
  public long corrections() {
    return predictor.corrections();
  }

  /** Returns whether this client runs its inputs ahead of the server. Default true. */
  public boolean isEnabled() {
    return predictor.isEnabled();
  }

  /** While off, this client only sends its inputs, and sees their effect a round trip later. */
  public void setEnabled(boolean on) {
    predictor.setEnabled(on);
  }

  @Override
  protected void beginPlay() {
    predictor.begin(netDriver().core().smoothPlay());
  }

  @Override
  protected void preReplication() {
    outcome = predictor.outcome();
    lead = predictor.sampleLead();
  }

  @ServerRpc(reliable = false)
  private void receiveInputs(byte @Nullable [] batch) {
    predictor.receive(batch, false);
  }

  /** It goes by the ordered lane. As an unreliable call it never counts towards a disconnect. */
  @ServerRpc(reliable = false)
  private void runInputs(byte @Nullable [] batch) {
    predictor.receive(batch, true);
  }

  @SuppressWarnings("unchecked") // An earlier run spawned an actor that travels as the same class.
  private <A extends Actor> A spawnWith(A actor, @Nullable DoubleConsumer flight) {
    return (A) predictor.spawn(actor.actorState(), flight).object();
  }

  private final class Channel implements Predictor.Channel {
    @Override
    public @Nullable Outcome outcome() {
      return outcome;
    }

    @Override
    public short lead() {
      return lead;
    }

    @Override
    public void sendInputs(byte[] batch) {
      rpc(Prediction.this::receiveInputs, batch);
    }

    @Override
    public void sendInputsBeforeCall(byte[] batch) {
      rpc(Prediction.this::runInputs, batch);
    }
  }
}
