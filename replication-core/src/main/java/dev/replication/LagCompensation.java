package dev.replication;

import dev.replication.internal.smooth.Rewinder;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tells a server where actors were as a client saw them.
 *
 * <pre>{@code
 * protected void beginPlay() {
 *   if (netDriver() instanceof NetServer server) LagCompensation.of(server).track(this);
 * }
 *
 * // In a step of a Prediction, on the server:
 * Vec3 seen = LagCompensation.of(server).location(target, prediction.renderTime());
 * }</pre>
 *
 * <p>The render time is the client's claim: {@link Prediction#renderTime()} for an input, or {@link
 * Interpolation#renderTime()} sent with an RPC. Whatever it claims, the answer is no older than
 * {@link #maxRewind()} and no newer than the last flush. Use this from the thread that ticks the
 * server.
 */
public final class LagCompensation {
  private final Rewinder rewinder;

  private LagCompensation(Rewinder rewinder) {
    this.rewinder = rewinder;
  }

  /** Returns a server's lag compensation. */
  public static LagCompensation of(NetServer server) {
    return new LagCompensation(server.core().smoothPlay().rewinder());
  }

  /**
   * Keeps the recent movement of an actor from now until it ends, and that of each base and attach
   * parent that it has. A second call changes nothing.
   *
   * @throws IllegalArgumentException if the actor was not spawned on this server
   */
  public void track(Actor actor) {
    rewinder.track(actor.actorState());
  }

  /**
   * Tracks an object's actor, and keeps the recent values of one of the object's replicated numeric
   * fields for {@link #rewind}, as {@link Interpolation#number} shows them.
   *
   * @throws IllegalArgumentException if the object has no such field
   */
  public void trackNumber(NetObject object, String field) {
    rewinder.track(object.netState(), field, false);
  }

  /** Like {@link #trackNumber}, for a field in degrees, which takes the short way. */
  public void trackAngle(NetObject object, String field) {
    rewinder.track(object.netState(), field, true);
  }

  /**
   * Puts every tracked actor and number back as a player saw it, runs {@code action}, and returns
   * to the present. In a player's step or RPC, the actors that this player predicts stay in the
   * present.
   *
   * @return what the action returned, such as the actor that a ray hit
   * @throws IllegalStateException if the action changed a pose or number that was rewound
   */
  public <T extends @Nullable Object> T rewind(Duration renderTime, Supplier<T> action) {
    return rewinder.rewind(renderTime, Objects.requireNonNull(action, "action"));
  }

  /**
   * Names the one listener that hears of each tracked actor when {@link #rewind} has moved it into
   * the past, and again when it is back. Move the actor's body in a physics engine there.
   */
  public void onRewound(Consumer<Actor> listener) {
    Objects.requireNonNull(listener, "listener");
    rewinder.setFollower(actor -> listener.accept((Actor) actor.object()));
  }

  /**
   * Returns where a client drew an actor at a render time. One that has ended is where it ended.
   *
   * @throws IllegalArgumentException if the actor is not {@linkplain #track tracked}
   */
  public Vec3 location(Actor actor, Duration renderTime) {
    return rewinder.pose(actor.actorState(), renderTime).location();
  }

  /** Returns how a client saw an actor turned. See {@link #location}. */
  public Rotator rotation(Actor actor, Duration renderTime) {
    return rewinder.pose(actor.actorState(), renderTime).rotation();
  }

  /** Returns how far back a client may reach. Default 500 ms. */
  public Duration maxRewind() {
    return Duration.ofNanos(rewinder.maxRewindNanos());
  }

  /**
   * Sets how far back a client may reach, from zero to ten seconds. A player needs about their
   * round trip plus 250 ms, and must lead targets by whatever is missing.
   */
  public void setMaxRewind(Duration bound) {
    rewinder.setMaxRewind(bound);
  }
}
