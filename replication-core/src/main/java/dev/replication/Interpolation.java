package dev.replication;

import dev.replication.internal.smooth.Interpolator;
import java.time.Duration;

/**
 * Says where to draw a client's actors: where they were at a {@linkplain #renderTime() render time}
 * slightly in the past, between two states that have arrived. The actors are left as they are.
 *
 * <pre>{@code
 * Interpolation smooth = Interpolation.of(client);
 * while (running) {
 *   client.tickFlush();
 *   for (Soldier soldier : client.actors(Soldier.class)) {
 *     draw(smooth.location(soldier), smooth.rotation(soldier), smooth.number(soldier, "health"));
 *   }
 * }
 * }</pre>
 *
 * <p>Answers change only when the client dispatches. An actor that this client moves itself, by
 * {@link Prediction} or because its movement is not replicated, is drawn where it is now. Use this
 * from the thread that ticks the client.
 */
public final class Interpolation {
  private final Interpolator interpolator;

  private Interpolation(Interpolator interpolator) {
    this.interpolator = interpolator;
  }

  /** Returns a client's interpolation. It keeps no history before the first call. */
  public static Interpolation of(NetClient client) {
    return new Interpolation(client.core().smoothPlay().interpolator());
  }

  /**
   * Returns the server time that this frame shows. Send it with a shot, for {@link
   * LagCompensation}. The delay adapts to jitter and to the server's tick rate, and an actor that
   * updates more rarely is drawn further behind.
   */
  public Duration renderTime() {
    return Duration.ofNanos(interpolator.renderNanos());
  }

  /**
   * Returns where to draw an actor. It does not slide across {@link Actor#netTeleport}, nor across
   * a move at over twenty times its top speed so far.
   */
  public Vec3 location(Actor actor) {
    return interpolator.pose(actor.actorState()).location();
  }

  /**
   * Returns how to turn an actor. It takes the shortest turn between two states, over the poles
   * too.
   */
  public Rotator rotation(Actor actor) {
    return interpolator.pose(actor.actorState()).rotation();
  }

  /**
   * Returns a replicated numeric field of an actor or a component at the render time. The field's
   * history starts with the first call.
   *
   * @throws IllegalArgumentException if the object has no such field
   */
  public double number(NetObject object, String field) {
    return interpolator.field(object.netState(), field, false);
  }

  /** Like {@link #number}, for a field in degrees, which takes the short way. */
  public double angle(NetObject object, String field) {
    return interpolator.field(object.netState(), field, true);
  }

  /** Returns how long an actor is carried on past its newest state. Default 100 ms. */
  public Duration maxExtrapolation() {
    return Duration.ofNanos(interpolator.maxExtrapolationNanos());
  }

  /**
   * Sets how long an actor is carried on when updates are late, from zero to a second. Only one
   * whose replicated velocity is not zero is carried on, since an actor at rest is silent too.
   */
  public void setMaxExtrapolation(Duration limit) {
    interpolator.setMaxExtrapolation(limit);
  }

  /** Returns whether interpolation is on. Default true. */
  public boolean isEnabled() {
    return interpolator.isEnabled();
  }

  /** While off, every answer is the newest state, and the render time is that state's. */
  public void setEnabled(boolean on) {
    interpolator.setEnabled(on);
  }
}
