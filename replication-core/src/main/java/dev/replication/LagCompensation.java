package dev.replication;

import dev.replication.internal.smooth.Rewinder;
import java.time.Duration;

/**
 * Tells a server where actors were as a client saw them. Nothing is moved.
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
   * Keeps the recent movement of an actor from now until it ends. A second call changes nothing.
   *
   * @throws IllegalArgumentException if the actor was not spawned on this server
   */
  public void track(Actor actor) {
    rewinder.track(actor.actorState());
  }

  /**
   * Returns where a client drew an actor at a render time. One that has ended is where it ended.
   *
   * @throws IllegalArgumentException if the actor is not {@linkplain #track tracked}
   */
  public Vec3 location(Actor actor, Duration renderTime) {
    return rewinder.location(actor.actorState(), renderTime);
  }

  /** Returns how a client saw an actor turned. See {@link #location}. */
  public Rotator rotation(Actor actor, Duration renderTime) {
    return rewinder.rotation(actor.actorState(), renderTime);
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
