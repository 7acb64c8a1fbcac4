package dev.replication.internal.smooth;

import dev.replication.Disconnect;
import dev.replication.internal.receive.ReceivedState;
import dev.replication.internal.snapshot.Snapshots;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.World;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** One driver's share of this stage, and the points in its frame at which that runs. */
public final class SmoothPlay implements ReceivedState.Observer {
  final World world;
  final RenderClock renderClock = new RenderClock();

  /** Ends a client's connection. A server and a replay have none to end. */
  Consumer<Disconnect> disconnect = why -> {};

  private final LongSupplier clock;
  private final @Nullable ReceivedState received;
  private final Set<Predictor<?>> predictors = new LinkedHashSet<>();
  private final IdentityHashMap<ActorState, Predictor<?>> predictorOfActor =
      new IdentityHashMap<>();
  private @Nullable Interpolator interpolator;
  private @Nullable Rewinder rewinder;

  /** Takes a server's own time, or a client's or replay's time and what that client gets. */
  public SmoothPlay(World world, LongSupplier clock, @Nullable ReceivedState received) {
    this.world = world;
    this.clock = clock;
    this.received = received;
  }

  /** Says how a client leaves a server that it cannot play with. */
  public void setDisconnect(Consumer<Disconnect> disconnect) {
    this.disconnect = disconnect;
  }

  /** Returns a client's interpolator. */
  public Interpolator interpolator() {
    if (interpolator == null) {
      interpolator = new Interpolator(this);
    }
    return interpolator;
  }

  /** Returns a server's rewinder. */
  public Rewinder rewinder() {
    if (rewinder == null) {
      rewinder = new Rewinder(world, clock);
    }
    return rewinder;
  }

  /** Hears that something stamped with the server's time has reached a client. */
  public void timeArrived(long serverMillis, long arrivedNanos) {
    renderClock.arrived(received().tick(), serverMillis * 1_000_000, arrivedNanos);
  }

  @Override
  public void updated(ActorState actor, long tick, boolean first) {
    if (interpolator != null) {
      interpolator.updated(actor, tick, first);
    }
    Predictor<?> predictor = predictorOfActor.get(actor);
    if (predictor != null) {
      predictor.stateArrived();
    }
  }

  /** Takes a frame of a replay, which counts as a payload that arrived the moment it was sent. */
  public void played(Collection<ActorState> changed, long serverNanos, boolean jumped) {
    if (jumped) {
      renderClock.reset();
    }
    received().countPlayedFrame(serverNanos / 1_000_000);
    timeArrived(received().timeMillis(), serverNanos);
    for (ActorState actor : changed) {
      if (actor.isProxy() && !actor.isEnded()) {
        updated(actor, received().tick(), jumped);
      }
    }
  }

  /** Moves the render time on, and runs inputs: new ones on a server, old ones on a client. */
  public void afterDispatch() {
    if (interpolator != null) {
      interpolator.advance();
    }
    // A copy, since a step may spawn or destroy a predicted actor.
    for (Predictor<?> predictor : List.copyOf(predictors)) {
      if (predictor.component.isEnded()) {
        predictors.remove(predictor);
        predictorOfActor.remove(predictor.actor(), predictor);
      } else {
        predictor.afterDispatch();
      }
    }
  }

  /** Sends a client's inputs. */
  public void beforeFlush() {
    predictors.forEach(Predictor::beforeFlush);
  }

  /** Notes what a server has just sent, in a flush that began at this server time. */
  public void afterFlush(Snapshots snapshots, long serverNanos) {
    if (rewinder != null) {
      rewinder.record(snapshots, serverNanos);
    }
  }

  void add(Predictor<?> predictor) {
    Predictor<?> other = predictorOfActor.get(predictor.actor());
    if (other != null && !other.component.isEnded()) {
      throw new IllegalStateException(
          predictor.actor().className()
              + " has two Predictions, and each would undo the other's steps. Keep one, and put"
              + " both inputs into one record.");
    }
    predictors.add(predictor);
    predictorOfActor.put(predictor.actor(), predictor);
  }

  /** Returns what moves an actor ahead of the server on this client, or null. */
  @Nullable Predictor<?> predicting(ActorState actor) {
    Predictor<?> predictor = predictorOfActor.get(actor);
    return predictor != null && predictor.isAhead() ? predictor : null;
  }

  /** Returns the server time that a client's player is looking at. */
  long renderMillis() {
    return interpolator != null ? interpolator.renderNanos() / 1_000_000 : received().timeMillis();
  }

  long nowNanos() {
    return clock.getAsLong();
  }

  ReceivedState received() {
    return Objects.requireNonNull(received);
  }
}
