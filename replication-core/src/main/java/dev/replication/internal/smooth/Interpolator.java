package dev.replication.internal.smooth;

import dev.replication.internal.receive.ReceivedState;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.Placement;
import dev.replication.internal.world.Pose;
import dev.replication.internal.world.Relations;
import java.time.Duration;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A client's tracks, the time at which it reads them, and the fades that hide their seams. */
public final class Interpolator {
  /** How long a correction fades. */
  static final long CORRECTION_NANOS = 100_000_000;

  /** How long a change between the past and the present fades, which is a longer way. */
  static final long HANDOVER_NANOS = 300_000_000;

  private static final int FRAMES_PER_SWEEP = 64;

  /** What is kept to draw one actor. */
  private static final class Look {
    @Nullable Track pose;
    final Map<NumberField, Track> fields = new HashMap<>(0);
    boolean movementWithheld;
    @Nullable Fade fade;

    /** What its track last gave to the screen. */
    Track.@Nullable Key drawn;
  }

  private final SmoothPlay play;
  private final ReceivedState received;
  private final RenderClock clock;
  private final IdentityHashMap<ActorState, Look> looks = new IdentityHashMap<>();
  private final Picture screen;
  private long maxExtrapolationNanos = 100_000_000;
  private boolean enabled;
  private long frames;
  private long frameNanos;

  Interpolator(SmoothPlay play) {
    this.play = play;
    received = play.received();
    clock = play.renderClock;
    screen = new Screen();
  }

  /** Returns the server time that is drawn. */
  public long renderNanos() {
    return isDrawing()
        ? Math.min(Math.max(0, clock.renderNanos()), play.endNanos())
        : received.timeNanos();
  }

  /** Returns where to draw an actor. */
  public Pose pose(ActorState actor) {
    return enabled ? screen.poseOf(actor) : actor.movement().pose();
  }

  /** Returns a numeric field at the render time. */
  public double field(ObjectState object, String name, boolean angle) {
    NumberField chosen = NumberField.named(play.world, object, name, angle);
    ActorState actor = object.root();
    boolean isPast = actor != null && isDrawing() && isReplica(actor) && !play.isPredicted(actor);
    Look look = isPast ? looks.get(actor) : null;
    if (look == null || look.pose == null || object.isEnded()) {
      return chosen.field().currentNumber(object.object());
    }
    Track track =
        look.fields.computeIfAbsent(
            chosen, key -> new Track(false, stateOf(key, 0, clock.renderNanos(), false)));
    return chosen.numberAt(track.at(clock.renderNanos(), 0));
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

  /** Returns what the player saw at an earlier render time, without the fades. */
  Picture pictureAt(long nanos) {
    return new Seen() {
      @Override
      Track.Key read(Track track, boolean extrapolates) {
        track.keepHistory();
        return track.at(nanos, extrapolates ? extrapolationNanos() : 0);
      }
    };
  }

  /** Returns where an actor is drawn, but for its own fade. */
  Placement placementOf(ActorState actor) {
    return new Placement(null, screen.rawPoseOf(actor));
  }

  /** Goes on drawing an actor from where it was before a sudden change, unless that is far away. */
  void fadeFrom(ActorState actor, Placement before, long nanos) {
    if (enabled && !actor.isEnded()) {
      fade(lookOf(actor), screen.inWorld(before), screen.rawPoseOf(actor), nanos);
    }
  }

  /** Draws an actor where it belongs from now on. */
  void snap(ActorState actor) {
    lookOf(actor).fade = null;
  }

  void beginFrame() {
    frameNanos = play.nowNanos();
  }

  void advance() {
    if (clock.advance(play.nowNanos())) {
      restart();
    }
    if (++frames % FRAMES_PER_SWEEP == 0) {
      looks.keySet().removeIf(actor -> !isReplica(actor));
    }
  }

  void updated(ActorState actor, long tick, long serverNanos, boolean first) {
    boolean movementWithheld = received.isMovementWithheld(actor);
    State state = stateOf(actor, tick, serverNanos);
    Look look = lookOf(actor);
    if (look.pose == null || first || look.movementWithheld != movementWithheld) {
      look.pose = new Track(true, state);
      look.fields.clear();
      look.movementWithheld = movementWithheld;
      look.drawn = null;
      return;
    }
    add(look.pose, state);
    look.fields.keySet().removeIf(chosen -> chosen.object().isEnded());
    look.fields.forEach(
        (chosen, track) -> add(track, stateOf(chosen, tick, serverNanos, state.throttled())));
  }

  private void add(Track track, State state) {
    track.add(state, clock.renderNanos(), extrapolationNanos());
    track.forgetBefore(clock.renderNanos());
  }

  /** Starts every replica's history afresh, also of those that have been silent so far. */
  private void restart() {
    long nanos = clock.renderNanos();
    for (ActorState actor : play.world.objects().snapshot()) {
      if (isReplica(actor) && actor.guid() > 0 && received.hasMovement(actor)) {
        Look look = lookOf(actor);
        look.pose = look.pose != null ? look.pose : new Track(true, stateOf(actor, 0, nanos));
        look.movementWithheld = received.isMovementWithheld(actor);
        look.pose.restartAt(nanos);
        look.fields.clear();
        look.fade = null;
      }
    }
  }

  private void fade(Look look, Pose from, Pose to, long nanos) {
    Fade old = look.fade;
    double distance = from.location().distanceTo(to.location());
    if (look.pose != null && look.pose.isJump(distance, Track.LONGEST_MOVE_NANOS)) {
      look.fade = null;
    } else if (old == null) {
      look.fade = Fade.between(from, to, frameNanos, frameNanos + nanos);
    } else {
      long endNanos = frameNanos + Math.max(nanos, old.endNanos() - frameNanos);
      look.fade = Fade.between(old.applyTo(from, frameNanos), to, frameNanos, endNanos);
    }
  }

  private Look lookOf(ActorState actor) {
    return looks.computeIfAbsent(actor, key -> new Look());
  }

  private boolean isDrawing() {
    return enabled && clock.isRunning();
  }

  /** Past the end of a replay nothing is to come. */
  private long extrapolationNanos() {
    return clock.renderNanos() >= play.endNanos() ? 0 : maxExtrapolationNanos;
  }

  private State stateOf(ActorState actor, long tick, long serverNanos) {
    Relations relations = received.relations(actor);
    return State.ofMovement(
        tick,
        serverNanos,
        play.leadNanosOf(actor),
        received.movement(actor),
        play.world.precision(),
        received.base(actor),
        relations.teleports(),
        relations.throttled());
  }

  private State stateOf(NumberField chosen, long tick, long serverNanos, boolean throttled) {
    long word = received.fields(chosen.object()).word(chosen.field());
    return chosen.stateOf(word, tick, serverNanos, throttled);
  }

  private static boolean isReplica(ActorState actor) {
    return actor.isProxy() && !actor.isEnded() && actor.layout() != null;
  }

  /** A picture from this client's tracks. */
  private abstract class Seen extends Picture {
    Seen() {
      super(play.world);
    }

    @Override
    final @Nullable Track trackOf(ActorState actor) {
      Look look = clock.isRunning() && isReplica(actor) ? looks.get(actor) : null;
      return look == null || look.movementWithheld ? null : look.pose;
    }

    @Override
    final boolean isPresent(ActorState actor) {
      return play.isPredicted(actor);
    }
  }

  /** This frame's picture. */
  private final class Screen extends Seen {
    @Override
    Track.Key read(Track track, boolean extrapolates) {
      return track.at(clock.renderNanos(), extrapolates ? extrapolationNanos() : 0);
    }

    @Override
    Pose finish(ActorState actor, Track.@Nullable Key key, Pose pose) {
      Look look = looks.get(actor);
      if (look == null) {
        return pose;
      }
      Track.Key before = look.drawn;
      look.drawn = key;
      if (key != null && before != null && hasChangedBase(before, key)) {
        fade(look, inWorld(placementOf(before)), pose, HANDOVER_NANOS);
      }
      return look.fade == null ? pose : look.fade.applyTo(pose, frameNanos);
    }

    private boolean hasChangedBase(Track.Key before, Track.Key key) {
      return !before.leadsTo(key)
          && before.jumps() == key.jumps()
          && key.shownNanos() - before.shownNanos() < HANDOVER_NANOS;
    }
  }
}
