package dev.replication.internal.smooth;

import dev.replication.Disconnect;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.receive.ReceivedState;
import dev.replication.internal.snapshot.Snapshots;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Connection;
import dev.replication.internal.world.Lifecycle;
import dev.replication.internal.world.Placement;
import dev.replication.internal.world.Relations;
import dev.replication.internal.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** One driver's share of this stage, and the points in its frame at which that runs. */
public final class SmoothPlay implements ReceivedState.Observer {
  final World world;
  final RenderClock renderClock = new RenderClock();
  final Flights flights = new Flights(this);

  /** Ends a client's connection. A server and a replay have none to end. */
  Consumer<Disconnect> disconnect = why -> {};

  private final LongSupplier clock;
  private final @Nullable ReceivedState received;
  private final Map<ActorState, Predictor<?>> predictors = new LinkedHashMap<>();

  /** A client's predictions that are in control, or have to find out whether they are. */
  private final List<ClientPrediction<?>> active = new ArrayList<>();

  private @Nullable Interpolator interpolator;
  private @Nullable Rewinder rewinder;
  private boolean drawingAsked;
  private boolean resimulating;
  private long endNanos = Long.MAX_VALUE;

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

  /** Says at what server time a replay ends. */
  public void setEndNanos(long nanos) {
    endNanos = nanos;
  }

  /** Returns a client's interpolator, which draws from the first call on. */
  public Interpolator interpolator() {
    if (!drawingAsked) {
      drawingAsked = true;
      tracks().setEnabled(true);
    }
    return tracks();
  }

  /** Returns a server's rewinder. */
  public Rewinder rewinder() {
    if (rewinder == null) {
      rewinder = new Rewinder(this);
    }
    return rewinder;
  }

  /** Hears that something stamped with the server's time has reached a client. */
  public void timeArrived(long serverNanos, long arrivedNanos) {
    renderClock.arrived(received().tick(), serverNanos, arrivedNanos);
  }

  @Override
  public @Nullable ActorState claim(Relations.Origin origin, RepLayout layout) {
    Predictor<?> spawner =
        world.objects().find(origin.spawner()) instanceof ActorState actor
            ? predictors.get(actor)
            : null;
    return spawner == null || spawner.client == null
        ? null
        : spawner.client.spawns.claim(origin, layout);
  }

  @Override
  public void updated(ActorState actor, long tick, boolean first) {
    long serverNanos =
        tick == received().tick() ? received().timeNanos() : renderClock.estimate(tick, nowNanos());
    if (interpolator != null) {
      interpolator.updated(actor, tick, serverNanos, first);
    }
    flights.stateArrived(actor, serverNanos);
    for (int i = 0; i < active.size(); i++) {
      if (active.get(i).reconciler.predicts(actor)) {
        active.get(i).stateArrived();
      }
    }
    Predictor<?> predictor = predictors.get(actor);
    if (predictor != null && predictor.client != null) {
      predictor.client.stateArrived();
    }
  }

  /** Takes a frame of a replay, which counts as a payload that arrived the moment it was sent. */
  public void played(Collection<ActorState> changed, long serverNanos, boolean jumped) {
    if (jumped) {
      renderClock.reset();
    }
    received().countPlayedFrame(serverNanos);
    timeArrived(serverNanos, serverNanos);
    for (ActorState actor : changed) {
      if (actor.isProxy() && !actor.isEnded()) {
        updated(actor, received().tick(), jumped);
      }
    }
  }

  /** Starts a client's frame. */
  public void beforeDispatch() {
    if (interpolator != null) {
      interpolator.beginFrame();
    }
  }

  /** Runs a client's predictions forward from the states just applied, before any callback. */
  public void afterApply() {
    if (!resimulating) {
      flights.afterApply();
      // By index, since a step may spawn a predicted actor.
      for (int i = 0; i < active.size(); i++) {
        active.get(i).reconcileIfDue();
      }
    }
  }

  /** Moves the render time and the flights on, and on a server runs the inputs. */
  public void afterDispatch() {
    if (received != null) {
      afterApply();
      for (int i = active.size() - 1; i >= 0; i--) {
        if (active.get(i).retireIfIdle()) {
          active.remove(i);
        }
      }
    }
    if (interpolator != null) {
      interpolator.advance();
    }
    flights.advance(nowNanos());
    predictors.values().removeIf(predictor -> predictor.component.isEnded());
    if (world.isServer()) {
      // A copy, since a step may spawn or destroy a predicted actor.
      for (Predictor<?> predictor : List.copyOf(predictors.values())) {
        if (predictor.server != null && !predictor.component.isEnded()) {
          predictor.server.afterDispatch();
        }
      }
    }
  }

  /** Sends a client's inputs. */
  public void beforeFlush() {
    active.forEach(ClientPrediction::beforeFlush);
  }

  /** Sends a client's inputs ahead of a reliable call. */
  public void beforeReliableCall() {
    active.forEach(ClientPrediction::beforeReliableCall);
  }

  /** Notes what a server has just sent, in a flush that began at this server time. */
  public void afterFlush(Snapshots snapshots, long serverNanos) {
    if (rewinder != null) {
      rewinder.record(snapshots, serverNanos);
    }
  }

  void add(Predictor<?> predictor) {
    Predictor<?> other = predictors.get(predictor.actor());
    if (other != null && !other.component.isEnded()) {
      throw new IllegalStateException(
          predictor.actor().className()
              + " has two Predictions, and each would undo the other's steps. Keep one, and put"
              + " both inputs into one record.");
    }
    predictors.put(predictor.actor(), predictor);
    if (predictor.client != null) {
      predictor.client.stateArrived();
    }
  }

  void activate(ClientPrediction<?> prediction) {
    active.add(prediction);
  }

  /** Returns whether this client moves an actor ahead of the server. */
  boolean isPredicted(ActorState actor) {
    for (int i = 0; i < active.size(); i++) {
      if (active.get(i).reconciler.predicts(actor)) {
        return true;
      }
    }
    return flights.contains(actor);
  }

  /** Returns, on a server, whether a connection's client moves an actor ahead. */
  boolean isPredictedBy(Connection connection, ActorState actor) {
    for (ActorState player : connection.players()) {
      for (ActorState owned : player.dependents()) {
        Predictor<?> predictor = predictors.get(owned);
        if (predictor != null
            && predictor.server != null
            && predictor.server.belongsTo(connection)
            && predictor.stepper().neighbours.contains(actor)) {
          return true;
        }
      }
    }
    Predictor<?> own = predictors.get(actor);
    return own != null && own.server != null && own.server.belongsTo(connection);
  }

  /** Returns how far an actor's newest state is ahead of its tick; see {@link InputQueue}. */
  long leadNanosOf(ActorState actor) {
    Predictor<?> predictor = predictors.get(actor);
    if (predictor == null || predictor.component.isEnded()) {
      return 0;
    }
    RepLayout layout = predictor.component.layout();
    // A client asks before it has applied the state.
    long lead =
        received == null || layout == null || predictor.component.guid() <= 0
            ? predictor.channel.lead()
            : received
                .fields(predictor.component)
                .word(Objects.requireNonNull(layout.field("lead")));
    return lead * Predictor.LEAD_UNIT_NANOS;
  }

  /** Moves actors to where the player saw them, but for those that it predicts. */
  Rewound rewind(Set<ActorState> actors, long renderMillis) {
    actors.forEach(this::keepHistoryOf);
    Picture picture =
        world.isServer()
            ? rewinder().pictureAt(Duration.ofMillis(renderMillis))
            : tracks().pictureAt(renderMillis * 1_000_000);
    return new Rewound(actors.stream().filter(one -> !picture.isPresent(one)).toList(), picture);
  }

  void keepHistoryOf(ActorState actor) {
    if (!world.isServer()) {
      tracks();
    } else if (actor.world() == world) {
      rewinder().track(actor);
    }
  }

  /** Runs steps that have run before, and reports what goes wrong around them. */
  void resimulate(ActorState actor, Runnable steps) {
    resimulating = true;
    try {
      steps.run();
    } catch (RuntimeException error) {
      Lifecycle.report(actor, "onRollback", error);
    } finally {
      resimulating = false;
    }
  }

  /** Returns whether steps or flights are running again. */
  public boolean isResimulating() {
    return resimulating;
  }

  Placement drawnPlacement(ActorState actor) {
    return interpolator == null ? Placement.of(actor) : interpolator.placementOf(actor);
  }

  void fadeFrom(ActorState actor, Placement before, long nanos) {
    if (interpolator != null) {
      interpolator.fadeFrom(actor, before, nanos);
    }
  }

  void snap(ActorState actor) {
    if (interpolator != null) {
      interpolator.snap(actor);
    }
  }

  /** Returns the server time that a client's player is looking at. */
  long renderMillis() {
    return (interpolator != null ? interpolator.renderNanos() : received().timeNanos()) / 1_000_000;
  }

  long endNanos() {
    return endNanos;
  }

  long nowNanos() {
    return clock.getAsLong();
  }

  ReceivedState received() {
    return Objects.requireNonNull(received);
  }

  private Interpolator tracks() {
    if (interpolator == null) {
      interpolator = new Interpolator(this);
      interpolator.beginFrame();
    }
    return interpolator;
  }
}
