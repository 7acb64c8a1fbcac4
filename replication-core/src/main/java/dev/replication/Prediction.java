package dev.replication;

import dev.replication.internal.smooth.Outcome;
import dev.replication.internal.smooth.Predictor;
import java.time.Duration;
import java.util.Objects;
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
 * state arrives, the client goes back to that state and runs the later inputs again.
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

  /** Makes the component for inputs of a type. */
  public Prediction(Class<I> inputType, Step<I> step) {
    predictor =
        new Predictor<>(
            componentState(),
            Objects.requireNonNull(inputType, "inputType"),
            Objects.requireNonNull(step, "step"),
            () -> outcome,
            batch -> rpc(this::receiveInputs, batch));
  }

  @SuppressWarnings("unused") // A client calls it when the actor's constructor added no twin.
  private Prediction() {
    throw new IllegalStateException(
        "The server's actor has a Prediction that the client's lacks, and a step function cannot"
            + " be sent. Add the Prediction in the actor's constructor.");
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
  }

  @ServerRpc(reliable = false)
  private void receiveInputs(byte @Nullable [] batch) {
    predictor.receive(batch);
  }
}
