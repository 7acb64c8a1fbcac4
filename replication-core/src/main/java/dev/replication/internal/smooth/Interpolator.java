package dev.replication.internal.smooth;

import dev.replication.Rotator;
import dev.replication.Vec3;
import dev.replication.internal.layout.RepField;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.receive.ReceivedState;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.ObjectState;
import java.time.Duration;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A client's tracks, and the time at which it reads them. */
public final class Interpolator {
  private static final int FRAMES_PER_SWEEP = 64;

  private record Chosen(ObjectState object, RepField field, boolean angle) {}

  private static final class Tracks {
    final Track pose;
    final Map<Chosen, Track> fields = new HashMap<>(0);
    boolean movementWithheld;

    Tracks(Track pose) {
      this.pose = pose;
    }
  }

  private final SmoothPlay play;
  private final ReceivedState received;
  private final RenderClock clock;
  private final IdentityHashMap<ActorState, Tracks> byActor = new IdentityHashMap<>();
  private long maxExtrapolationNanos = 100_000_000;
  private boolean enabled = true;
  private long frames;

  Interpolator(SmoothPlay play) {
    this.play = play;
    received = play.received();
    clock = play.renderClock;
  }

  /** Returns the server time that is drawn. */
  public long renderNanos() {
    return isDrawing() ? Math.max(0, clock.renderNanos()) : received.timeMillis() * 1_000_000;
  }

  /** Returns where to draw an actor. */
  public Vec3 location(ActorState actor) {
    double[] pose = poseOf(actor);
    if (pose != null) {
      return Poses.location(pose);
    }
    Predictor<?> predictor = enabled ? play.predicting(actor) : null;
    Vec3 location = actor.movement().location();
    return predictor == null ? location : location.plus(predictor.fadingError());
  }

  /** Returns how to turn an actor. */
  public Rotator rotation(ActorState actor) {
    double[] pose = poseOf(actor);
    return pose != null ? Poses.rotation(pose) : actor.movement().rotation();
  }

  /** Returns a numeric field at the render time. */
  public double field(ObjectState object, String name, boolean angle) {
    RepField field = numericField(object, name);
    Tracks tracks = drawnTracks(object.root());
    if (tracks == null || object.isEnded()) {
      return field.currentNumber(object.object());
    }
    Track track =
        tracks.fields.computeIfAbsent(
            new Chosen(object, field, angle),
            chosen -> new Track(angle ? 0 : 1, stateOf(chosen, 0, clock.renderNanos())));
    return track.at(clock.renderNanos(), 0)[0];
  }

  /** Returns the limit of extrapolation. */
  public long maxExtrapolationNanos() {
    return maxExtrapolationNanos;
  }

  /** Sets the limit of extrapolation. */
  public void setMaxExtrapolation(Duration limit) {
    if (limit.isNegative() || limit.compareTo(Duration.ofSeconds(1)) > 0) {
      throw new IllegalArgumentException(
          "maxExtrapolation must be between zero and a second, but is " + limit + ".");
    }
    maxExtrapolationNanos = limit.toNanos();
  }

  /** Returns whether answers come from the tracks. */
  public boolean isEnabled() {
    return enabled;
  }

  /** Says whether answers come from the tracks, which are kept either way. */
  public void setEnabled(boolean on) {
    enabled = on;
  }

  void advance() {
    if (clock.advance(play.nowNanos())) {
      restart();
    }
    if (++frames % FRAMES_PER_SWEEP == 0) {
      byActor.keySet().removeIf(actor -> !isReplica(actor));
    }
  }

  void updated(ActorState actor, long tick, boolean first) {
    boolean movementWithheld = received.isMovementWithheld(actor);
    long serverNanos =
        tick == received.tick()
            ? received.timeMillis() * 1_000_000
            : clock.estimate(tick, play.nowNanos());
    Track.State pose = poseState(actor, tick, serverNanos);
    Tracks tracks = byActor.get(actor);
    if (tracks == null || first || tracks.movementWithheld != movementWithheld) {
      tracks = new Tracks(new Track(Poses.FIRST_ANGLE, pose));
      tracks.movementWithheld = movementWithheld;
      byActor.put(actor, tracks);
      return;
    }
    add(tracks.pose, pose);
    tracks.fields.keySet().removeIf(chosen -> chosen.object().isEnded());
    tracks.fields.forEach((chosen, track) -> add(track, stateOf(chosen, tick, serverNanos)));
  }

  private void add(Track track, Track.State state) {
    track.add(state, clock.renderNanos(), maxExtrapolationNanos);
    track.forgetBefore(clock.renderNanos());
  }

  /** Starts every replica's history afresh, also of those that have been silent so far. */
  private void restart() {
    long nanos = clock.renderNanos();
    for (ActorState actor : play.world.objects().snapshot()) {
      if (isReplica(actor) && received.hasMovement(actor)) {
        Tracks tracks =
            byActor.computeIfAbsent(
                actor, key -> new Tracks(new Track(Poses.FIRST_ANGLE, poseState(key, 0, nanos))));
        tracks.movementWithheld = received.isMovementWithheld(actor);
        tracks.pose.restartAt(nanos);
        tracks.fields.clear();
      }
    }
  }

  private double @Nullable [] poseOf(ActorState actor) {
    Tracks tracks = drawnTracks(actor);
    return tracks == null || tracks.movementWithheld
        ? null
        : tracks.pose.at(clock.renderNanos(), maxExtrapolationNanos);
  }

  /** Returns an actor's tracks, or null if it is to be drawn as it is. */
  private @Nullable Tracks drawnTracks(@Nullable ActorState actor) {
    return actor != null && isDrawing() && isReplica(actor) && play.predicting(actor) == null
        ? byActor.get(actor)
        : null;
  }

  private boolean isDrawing() {
    return enabled && clock.isRunning();
  }

  private Track.State poseState(ActorState actor, long tick, long serverNanos) {
    return Poses.state(
        tick,
        serverNanos,
        received.movement(actor),
        play.world.precision(),
        received.teleports(actor));
  }

  private Track.State stateOf(Chosen chosen, long tick, long serverNanos) {
    long word = received.fields(chosen.object()).word(chosen.field());
    return new Track.State(
        tick, serverNanos, new double[] {chosen.field().numberOf(word)}, 0, false);
  }

  private RepField numericField(ObjectState object, String name) {
    RepLayout layout = play.world.layouts().find(object.object().getClass());
    RepField field = layout == null ? null : layout.field(name);
    if (field == null || !field.isNumber()) {
      throw new IllegalArgumentException(
          object.className()
              + "."
              + name
              + " cannot be interpolated. Name a @Replicated field of a primitive numeric type.");
    }
    return field;
  }

  private static boolean isReplica(ActorState actor) {
    return actor.isProxy() && !actor.isEnded() && actor.layout() != null;
  }
}
